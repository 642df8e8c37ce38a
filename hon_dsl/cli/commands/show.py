import shutil
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hon_dsl.cli import common, tab_suggestions
from hon_dsl.diagnostics import did_you_mean
from hon_dsl.diagnostics.escaping import printable
from hon_dsl.diagnostics.wording import closest

if TYPE_CHECKING:
    from hon_dsl.authoring.describing import Description
    from hon_dsl.english import Sentence

_WIDEST = 100
_NARROWEST_TEXT = 20


@click.command(epilog='Example: hon show "The Crossroads" --path my-pack')
@click.argument(
    "words", nargs=-1, required=True, metavar="NAME", shell_complete=tab_suggestions.names
)
@click.option("--path", type=common.EXISTING, help="The pack, or folder of packs, to look in.")
@common.packs_option
def show(words: tuple[str, ...], path: Path | None, search: tuple[Path, ...]) -> None:
    """Print a rule, a scenario or a word in plain English."""
    from hon_dsl.authoring.describing import described
    from hon_dsl.authoring.lookup import all_names, called
    from hon_dsl.compilation import Compilation

    name = " ".join(words)
    project = common.usable(path, search, "Nothing was shown.")
    model = own = project.model
    if not (found := called(model, name)):
        model = Compilation.of().model
        if not (found := called(model, name)):
            guesses = filter(None, (closest(name, all_names(each)) for each in (own, model)))
            advice = did_you_mean(name, guesses, '"') or "`hon list` has the names."
            common.fail(f'Nothing is called "{name}". {advice}', 2)
        common.say("This is from a bundled pack that yours does not require.")
    width = min(shutil.get_terminal_size().columns - 1, _WIDEST)
    click.echo("\n\n\n".join("\n".join(_lines(described(model, it), width)) for it in found))


def _lines(description: "Description", width: int) -> Iterator[str]:
    yield from (common.paint(it, "title") for it in _wrapped(description.name, "", width))
    yield from _wrapped(description.sort, "", width)
    for paragraph in (it for text in description.paragraphs for it in text.split("\n\n")):
        yield from ("", *_wrapped(paragraph, "", width))
    for title, sentences in description.sections:
        yield from ("", *(common.paint(it, "title") for it in _wrapped(title, "", width)))
        yield from _listed(sentences, 2, width)


def _listed(
    sentences: Iterable["Sentence"], margin: int, width: int, *, numbered: bool = False
) -> Iterator[str]:
    from hon_dsl.english import plain

    for number, each in enumerate(sentences, 1):
        lead = " " * margin + (f"{number}. " if numbered else "- ")
        yield from _wrapped(plain(each.words), lead, width)
        yield from (printable(f"{' ' * len(lead)}  {it}") for it in each.code.splitlines())
        yield from _listed(each.parts, len(lead), width, numbered=each.in_order)


def _wrapped(text: str, lead: str, width: int) -> list[str]:
    lines = textwrap.wrap(
        " ".join(text.split()),
        max(width, len(lead) + _NARROWEST_TEXT),
        initial_indent=lead,
        subsequent_indent=" " * len(lead),
        break_on_hyphens=False,
    )
    return [printable(each) for each in lines]
