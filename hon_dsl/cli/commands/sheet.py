import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hon_dsl.cli import bundled_scenarios, common, page_file, tab_suggestions
from hon_dsl.diagnostics.wording import abridged
from hon_dsl.runtime.names import matching, unknown

if TYPE_CHECKING:
    from hon_dsl.model import Model
    from hon_dsl.model.symbols import Definition

_NOTHING = "Nothing was written."
_MOST_NAMED = 20


@click.command(epilog='Example: hon sheet "The Old Mill" --path my-pack --out mill.html')
@click.argument("words", nargs=-1, metavar="[SCENARIO]", shell_complete=tab_suggestions.scenarios)
@click.option(
    "--path", type=common.EXISTING, help="The pack, or folder of packs, that has the scenario."
)
@click.option(
    "--out",
    required=True,
    metavar="FILE",
    type=page_file.PATH,
    help="The web page to write, such as sheet.html.",
)
@common.packs_option
def sheet(words: tuple[str, ...], path: Path | None, out: Path, search: tuple[Path, ...]) -> None:
    """Write a scenario's sheet as one web page, to print or to share.

    If the pack has only one scenario, it needs no name.
    """
    from hon_dsl.website.scenarios import wanted_sentences
    from hon_dsl.website.sheets import sheet_html

    name = " ".join(words)
    target = page_file.PageFile(out, "sheet")
    target.check(_NOTHING)
    project = common.compiled([path], search, or_bundled=True)
    common.stop_on_errors(project, _NOTHING)
    if name and not path:
        project = bundled_scenarios.home_of(name, project, lambda it, name: _called(it.model, name))
    model = project.model
    scenario = _named(model, name) if name else _only(model)
    target.write(sheet_html(model, scenario))
    for each in wanted_sentences(model, [scenario]):
        common.say(str(each))
    common.say(f'Wrote the sheet of "{scenario.name}" to {out}.')


def _scenarios(model: "Model") -> list["Definition"]:
    return [each for each in model.definitions if each.kind == "scenario"]


def _called(model: "Model", name: str) -> list["Definition"]:
    """By name, alias or `Pack.Name`. A pack's own scenario hides one in a pack that it requires."""
    from hon_dsl.model.symbols import notes

    def spellings(it: "Definition") -> list[str]:
        return [it.name, *notes(it.body, "alias"), f"{it.pack.name}.{it.name}"]

    found = matching(name, _scenarios(model), spellings)
    return [it for it in found if not any(it.pack in other.pack.sees for other in found)]


def _named(model: "Model", name: str) -> "Definition":
    found = _called(model, name)
    if not found:
        is_path = Path(name).suffix == ".hon" or os.path.lexists(name)
        advice = f" For a pack, write `--path {common.as_argument(name)}`." if is_path else ""
        common.fail(
            f"{unknown('scenario', name, (it.name for it in _scenarios(model)))}{advice}", 2
        )
    if found[1:]:
        choices = " or ".join(f'"{each.pack.name}.{each.name}"' for each in found)
        common.fail(f'"{name}" could be {choices}. Write one of those.', 2)
    return found[0]


def _only(model: "Model") -> "Definition":
    own = [each for each in _scenarios(model) if each.pack.given]
    if not own:
        common.fail("There is no scenario here. Name a bundled one, or give --path.", 2)
    if own[1:]:
        names = abridged(sorted(f'"{each.name}"' for each in own), _MOST_NAMED)
        common.fail("\n  ".join(["There are several scenarios. Name one of them:", *names]), 2)
    return own[0]
