from pathlib import Path

import click

from hon_dsl.cli import common, tab_suggestions
from hon_dsl.cli.graph_formats import DRAWERS

_MOST_MERMAID_EDGES = 500


@click.command(epilog='Example: hon graph my-pack --focus "The Old Mill" --format mermaid')
@click.argument("path", required=False, type=common.EXISTING)
@common.format_option(*DRAWERS)
@click.option(
    "--focus",
    metavar="NAME",
    shell_complete=tab_suggestions.names,
    help="Show only this, what it uses and what uses it.",
)
@click.option(
    "--depth",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Follow arrows this far. The default is 1.",
)
@click.option("--vocabulary", is_flag=True, help="Show kinds, values and events too.")
@common.packs_option
def graph(
    path: Path | None,
    output_format: str,
    focus: str | None,
    depth: int,
    vocabulary: bool,
    search: tuple[Path, ...],
) -> None:
    """Draw what depends on what."""
    from hon_dsl.diagnostics import codes
    from hon_dsl.model.outline import UnknownFocusError, outline

    project = common.compiled([path], search, or_bundled=True)
    # A cycle is the one error that a drawing helps to mend.
    if not project.compiles and any(
        each.is_error and each.code is not codes.DEPENDENCY_CYCLE for each in project.diagnostics
    ):
        common.stop_on_errors(project, "Nothing was drawn.")
    try:
        drawn = outline(project.model, focus, depth, vocabulary=vocabulary)
    except UnknownFocusError as error:
        common.fail(str(error), 2)
    # Graphviz and Mermaid read UTF-8, whatever the console's code page is.
    click.echo(DRAWERS[output_format](drawn).encode())
    if output_format == "mermaid" and len(drawn.edges) > _MOST_MERMAID_EDGES:
        common.say(f"Mermaid draws at most {_MOST_MERMAID_EDGES} arrows. Try --focus NAME.")
    if not project.compiles:
        common.stop_on_errors(project, "The drawing shows the cycle.")
    common.warn_about_given(project)
