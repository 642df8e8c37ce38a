"""A report as text and as JSON data."""

import json
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from hashlib import sha256
from itertools import groupby
from typing import Any

from hon_dsl.diagnostics import plural
from hon_dsl.runtime.showing import spoken
from hon_dsl.website.addresses import slug

from .report import Finding, Outcome, Report, Section, Spread

_WIDTH = 100
_BAR = 24
_DOUBT = "  A stand-in may be the cause. They are listed at the end."
_STAND_INS = {
    "army line": "Army lines that are not listed",
    "counter": "Counters",
    "deck": "Decks",
    "terrain": "Map tiles",
    "value": "Inputs",
    "zone": "Zones",
}


def as_data(report: Report) -> dict[str, Any]:
    return {
        report.subject.kind: report.subject.name,
        "seed": report.seed,
        "games": report.games,
        "actions": report.actions,
        "results": _results(report.outcomes),
        "intervals": [[round(it, 4) for it in each.share.interval] for each in report.outcomes],
        "balance": report.balance,
        "faults": list(map(_fault, report.findings)),
        "never": [
            {"kind": it.kind, "message": it.message, "file": it.line.file, "line": it.line.number}
            for it in report.unseen
        ],
        "stand_ins": list(map(asdict, report.stand_ins)),
        "reported_facts": report.reported_facts,
        "scenarios": list(map(_section, report.sections)),
    }


def _results(outcomes: list[Outcome]) -> list[dict[str, Any]]:
    return [{"winner": it.winner, "tier": it.tier, "games": share.games} for it, share in outcomes]


def _fault(finding: Finding) -> dict[str, Any]:
    return {
        "kind": finding.fault.kind,
        "message": finding.fault.message,
        "file": finding.line.file,
        "line": finding.line.number,
        "games": finding.games,
        "saved_game": finding.saved_as,
        "step": finding.fault.step,
    }


def _section(section: Section) -> dict[str, Any]:
    return {
        "name": section.scenario.name,
        "results": _results(section.outcomes),
        "endings": [
            {"part": part, "turn": turn, "games": games}
            for (part, turn), games in section.endings.items()
        ],
        "facts": {
            each.word: [{"value": value, "games": games} for value, games in each.counts.items()]
            for each in section.spreads
        },
    }


def saved_game_name(report: Report, finding: Finding) -> str:
    """It follows from the game itself, so a later playtest never needs an earlier one's file."""
    digest = sha256(json.dumps(finding.record, sort_keys=True).encode()).hexdigest()
    return f"{slug(report.subject.name)}-{digest[:8]}.json"


def as_text(report: Report) -> str:
    return "\n".join(_report(report))


def _report(report: Report) -> Iterator[str]:
    played = plural(report.games, "game" if report.subject.kind == "scenario" else "campaign")
    yield f"{report.subject.name}: {played}, seed {report.seed}"
    yield "\nFaults"
    for each in report.findings:
        yield from _wrapped(f"{each.line}: {each.fault.message}")
        saved = f" Game {each.first_game} is saved as {each.saved_as}." if each.saved_as else ""
        yield f"    In {each.games} of {played}.{saved}"
    yield from ["  None."] * (not report.findings)
    yield from [_DOUBT] * bool(report.findings and report.stand_ins)
    if report.finished:
        yield "\nWhat never happened"
        yield from _never(report)
        yield from ["  Everything happened at least once."] * (not report.unseen)
        yield from [_DOUBT] * bool(report.unseen and report.stand_ins)
        yield "\nHow the games went"
        yield from _outcomes(report.outcomes)
        for section in (each for each in report.sections if each.outcomes):
            if section.scenario is not report.subject:
                yield f"\n{section.scenario.name}"
                yield from _outcomes(section.outcomes)
            yield from _wrapped(endings_in_words(section))
            yield from (it for each in section.spreads for it in _wrapped(spread_in_words(each)))
    yield "\nBalance"
    yield from _wrapped(report.balance or f"No verdict, since {report.why_no_verdict}.")
    yield "\nWhat this rests on"
    yield from (line for each in report.basis for line in _wrapped(each))
    yield from ["\nStand-ins, which are invented"] * bool(report.stand_ins)
    yield from (line for each in stand_ins_in_words(report) for line in _wrapped(each))


def _never(report: Report) -> Iterator[str]:
    within = [each for each in report.sections if each.scenario is not report.subject]
    own = [it for it in report.unseen if not any(it in each.unseen for each in within)]
    for name, unseen in [("", own), *((it.scenario.name, it.unseen) for it in within)]:
        yield from [f" In {name}"] * bool(name and unseen)
        yield from (it for each in unseen for it in _wrapped(f"{each.line}: {each.message}"))


def _outcomes(outcomes: list[Outcome]) -> Iterator[str]:
    width = max(len(each.name) for each in outcomes)
    for each in outcomes:
        bar = "#" * max(1, round(_BAR * each.share.fraction))
        yield f"  {each.name:{width}}  {each.share.games:>4}  {bar:{_BAR}}  {each.share}"


def endings_in_words(section: Section) -> str:
    has_parts = len(section.scenario.turns) > 1
    turns = (
        f"turn {turn}{f' of part {part}' * has_parts} ({plural(games, 'game')})"
        for (part, turn), games in section.endings.items()
    )
    return f"Ended on {', '.join(turns)}."


def spread_in_words(spread: Spread) -> str:
    name = f"{spread.label} (`{spread.word}`)" if spread.label else f"`{spread.word}`"
    name += ", answered at random" * spread.is_reported
    (low, *_), (*_, high) = spread.counts, spread.counts
    if low == high:
        return f"{name}: always {spoken(low)}."
    if spread.is_a_number:
        return f"{name}: from {low} to {high}, with a median of {spread.median}."
    return f"{name}: {', '.join(f'{spoken(it)} ({n})' for it, n in spread.counts.items())}."


def stand_ins_in_words(report: Report) -> Iterator[str]:
    ordered = sorted(
        report.stand_ins, key=lambda it: (it.kind, it.used if it.kind != "value" else "")
    )
    for kind, alike in groupby(ordered, lambda it: it.kind):
        if kind == "value":
            yield f"{_STAND_INS[kind]}: {', '.join(f'`{it.name}` = {it.used}' for it in alike)}."
            continue
        for used, same in groupby(alike, lambda it: it.used):
            yield f"{_STAND_INS[kind]} ({used}): {'; '.join(it.name for it in same)}."


def _wrapped(text: str) -> Iterable[str]:
    return textwrap.wrap(
        text,
        _WIDTH,
        initial_indent="  ",
        subsequent_indent="    ",
        break_long_words=False,
        break_on_hyphens=False,
    )
