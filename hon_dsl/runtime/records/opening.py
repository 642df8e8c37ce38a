"""Opens the record of a game at its saved state."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from ..errors import HonError, InputError, InputProblem, RecordError, UnknownNameError
from ..inputs import wanted
from ..inputs.reading import read_inputs, read_to_go_on
from ..inputs.stored import stored
from ..inputs.supplied import Inputs, with_values
from ..names import CLASS_ORDER, Name
from ..play.engine import Engine
from ..play.session import Header, Session
from ..rules.encoding import MisfitError
from ..rules.index import Index
from ..table import Table
from . import history, release_0_1
from .format import GAME, check_seal, damaged, read
from .maps import restore_map
from .renaming import Texts, changed_texts, present_step, subject_of
from .restoring import Restorer

_MOST_NAMED = 12


@contextmanager
def distrusting() -> Iterator[None]:
    """A checksum shows accidents, but anyone can make one for data of any shape."""
    try:
        yield
    except (
        MisfitError,
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        AssertionError,
        RecursionError,
    ) as error:
        raise damaged("it does not have the shape of a record") from error


def _up_to_date(rules: Index, given: object, *, other_rules: bool) -> tuple[Name, dict[str, Any]]:
    record = read(given, GAME)
    if record["version"] > 1:
        check_seal(record)
    name = subject_of(rules, record, "scenario", any_pack=other_rules)
    if record["version"] == 1:
        record = release_0_1.migrated(rules, name, given, record, trusting=other_rules)
    sections: dict[str, Any] = {it: {} for it in wanted.SECTIONS if record["inputs"].get(it) == []}
    return name, record | {"inputs": record["inputs"] | sections}


def verify(rules: Index, given: object) -> None:
    with distrusting():
        name, record = _up_to_date(rules, given, other_rules=False)
        history.replayed(rules, name, record)


def opened(
    rules: Index,
    release: str,
    given: object,
    table: Table,
    more: tuple[Mapping[str, Any], Mapping[str, Any]],
    *,
    other_rules: bool,
) -> Session:
    """`more` has the values and the counters that the app gives again, or for the first time."""
    _check_more(rules, *more)
    with distrusting():
        name, record = _up_to_date(rules, given, other_rules=other_rules)
        packs = rules.seen_from(name.pack)
        texts = changed_texts(rules, packs, record)
        data, inputs = _inputs(rules, name, record, texts.mended, *more)
        earlier, lost = dict(record.get("earlier_games", ())), tuple(record.get("unrecovered", ()))
        header = Header(release, name, stored(data), earlier, lost)
        session = Session(Engine(rules, rules.scenario(name).layout, inputs, table), header)
        session.steps = record["steps"]
        if session.steps:
            lost += _restore(session, record, texts, other_rules=other_rules)
        if "pending" in record:
            lost += _resume(session, present_step(rules, packs, texts.mended, record["pending"]))
    session.header = replace(header, unrecovered=lost)
    return session


def _check_more(rules: Index, functions: Mapping[str, Any], counters: Mapping[str, Any]) -> None:
    if not isinstance(functions, Mapping):
        raise TypeError(f"functions is a dict by the word of each input, not {functions!r}")
    if not isinstance(counters, Mapping) or not all(
        isinstance(it, Mapping) for it in counters.values()
    ):
        raise TypeError(f"counters is a dict of dicts, by the name of each piece, not {counters!r}")
    if strays := [it for it in functions if str(it).rpartition(".")[2] not in rules.input_words]:
        raise InputError(
            InputProblem(
                f'functions["{it}"] is not an input of these rules', wanted.of_stray("values", it)
            )
            for it in strays
        )


def _inputs(
    rules: Index,
    name: Name,
    record: Mapping[str, Any],
    mended: Mapping[str, str],
    functions: Mapping[str, Any],
    counters: Mapping[str, Any],
) -> tuple[dict[str, Any], Inputs]:
    """An app may pass all its inputs again. Those in the record stand, as long as they fit."""
    scenario, data = rules.scenario(name), dict(record["inputs"])
    printed = dict(data.get("counters", ()))
    printed |= {
        new: printed[old] for old, new in mended.items() if old in printed and new not in printed
    }
    printed |= {key: {**each, **dict(printed.get(key, ()))} for key, each in counters.items()}
    if printed:
        data["counters"] = printed
    _, problems = read_to_go_on(rules, scenario, data)
    unfit = {word for each in problems if not each.is_missing for word in _words(each)}
    standing = data.get("values", {}).keys() - unfit
    added = {word: each for word, each in functions.items() if word not in standing}
    data = with_values(data, added)
    if not record["steps"]:
        inputs = read_inputs(rules, scenario, data, is_new=False)
    else:
        inputs, problems = read_to_go_on(rules, scenario, data)
        restore_map(inputs, scenario.layout.board, record)
        if theirs := [each for each in problems if _words(each) & added.keys()]:
            raise InputError(theirs)
    # A `printed` value does not stand in for a function that the game has been played with.
    given = set(_present_keys(rules, inputs.packs, list(data.get("values", ()))))
    given &= inputs.values.keys()
    inputs.lacking |= set(_present_keys(rules, inputs.packs, record["functions"])) - given
    return data, inputs


def _words(problem: InputProblem) -> set[object]:
    return {
        each.path[1] for each in problem.inputs if each.path[:1] == ("values",) and each.path[1:]
    }


def _present_keys(rules: Index, packs: frozenset[str], keys: list[str]) -> Iterator[str]:
    """An input may have moved to another pack."""
    for key in keys:
        with suppress(UnknownNameError):
            written = key if key in rules.vocabulary else key.rpartition(".")[2]
            yield rules.find_word(written, packs).key


def _restore(
    session: Session, record: Mapping[str, Any], texts: Texts, *, other_rules: bool
) -> tuple[str, ...]:
    restorer = Restorer(session.engine, session.header.scenario, texts)
    try:
        restorer.restore(record["state"])
    except HonError as error:
        raise RecordError(f"The game cannot go on under these rules: {error}") from error
    # Release 0.1 did not save the defaults, so nothing tells which of its states had changed.
    fatal = [*restorer.missing, *restorer.dropped] if record["version"] > 1 else [*restorer.missing]
    if fatal and not other_rules:
        lines = [f"\n  - {each}" for each in fatal[:_MOST_NAMED]]
        lines += [f"\n  - and {len(fatal) - _MOST_NAMED} more"] * (len(fatal) > _MOST_NAMED)
        alias = ", or give what has been renamed its old name as an `alias`" * any(
            each.startswith(f'the {kind} "') for each in fatal for kind in CLASS_ORDER
        )
        raise RecordError(
            f"The game cannot go on, since these rules lack:{''.join(lines)}\n"
            f"Put them back{alias}. "
            "To open the game without them, pass other_rules=True.",
            fatal,
        )
    return (*restorer.missing, *restorer.dropped, *restorer.strange_texts)


def _resume(session: Session, step: dict[str, Any]) -> tuple[str, ...]:
    try:
        session.resume(step)
    except HonError as error:
        if not session.steps:
            raise RecordError(f"The set-up cannot go on under these rules: {error}") from error
        return (f"the action that was waiting for an answer, which now fails: {error}",)
    return ()
