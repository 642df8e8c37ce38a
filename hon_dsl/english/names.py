"""What sides, phases, kinds and other words are called."""

from collections.abc import Collection

from hon_dsl.diagnostics.wording import side_name as side_name
from hon_dsl.diagnostics.wording import spaced as spaced
from hon_dsl.model import builtins
from hon_dsl.model.symbols import Kind, Symbol, notes
from hon_dsl.model.types import Type, bare
from hon_dsl.runtime.names import with_article
from hon_dsl.syntax import ast


def title_of(word: str, sides: Collection[str] = ()) -> str:
    """A word as a caption, such as `US score` or `Zone B`."""
    *others, last = (side_name(it) if it in sides else it for it in spaced(word).split(" "))
    # A lone letter is a name, except for an `a` that could be the article.
    named = [it.upper() if len(it) == 1 and it != "a" else it for it in others]
    text = " ".join([*named, last.upper() if len(last) == 1 else last])
    return text[:1].upper() + text[1:]


def phase_name(word: str) -> str:
    return "set-up" if word == "setup" else word.capitalize()


def noun(type_: Type) -> str:
    """The first `reads` of a kind or of terms, or else its name."""
    type_ = bare(type_)
    written = notes(type_.body, "reads") if isinstance(type_, Symbol) else []
    plain = "terrain element" if type_ is builtins.TERRAIN else spaced(str(type_))
    return written[0] if written else plain


def a_noun(type_: Type) -> str:
    return indefinite(noun(type_))


def indefinite(words: str) -> str:
    return f"{with_article(words.lower()).split()[0]} {words}"


def plural_noun(kind: Kind) -> str:
    """The second `reads` of a kind. Without one, no plural is guessed."""
    written = notes(kind.body, "reads")[1:] or [f"{noun(kind)}s"] * (kind.pack is None)
    return written[0] if written else f"pieces of the kind “{spaced(kind.word)}”"


def moment(when: ast.Moment | ast.ActionEnd) -> str:
    """Words such as `at the start of the Supply phase of turn 2`."""
    if isinstance(when, ast.ActionEnd):
        return "after each action"
    edge = "in" if when.edge.text == "in" else f"at the {when.edge.text}"
    *others, last = [str(each.value) for each in when.turns or ()] or [""]
    turns = f"turns {', '.join(others)} and {last}" if others else last and f"turn {last}"
    part = f" of part {when.part.value}" if when.part else ""
    if when.phase is None:
        return f"{edge} {turns or 'each turn'}{part}"
    which = "the" if turns or when.phase.text == "setup" else "each"
    return f"{edge} {which} {phase_name(when.phase.text)} phase{turns and f' of {turns}'}{part}"
