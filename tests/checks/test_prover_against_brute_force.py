"""For a longer run, set HON_TABLES to the number of tables."""

import os
from collections import Counter

import pytest
from support import project
from support.side_tables import side_table
from support.tables import TIERS, Maker, try_every_ending

from hon_dsl.runtime import VictoryError

TABLES = int(os.environ.get("HON_TABLES", "150"))
FIRST_LINE = 4
UNJUDGEABLE = {"unsafe-formula", "impossible-assumptions"}


def outranked(table, index, held):
    side, tier, _ = table.lines[index]
    rivals = (table.lines[each] for each in held)
    return any(it[0] == side and TIERS.index(it[1]) > TIERS.index(tier) for it in rivals)


def compare(table, seen):
    checked, verdict = project(table.text), try_every_ending(table)
    found = {}
    for each in checked.diagnostics:
        found.setdefault(each.code.word, []).append(each)
    assert checked.compiles
    assert "victory-unproved" not in found
    seen.update(found.keys())
    if found.keys() & UNJUDGEABLE:
        assert verdict.is_unsafe or not verdict.endings or verdict.has_a_turn_with_no_facts
        return
    assert verdict.endings
    gaps = [facts for facts, held in verdict.endings if not held and not table.otherwise]
    conflicts = [
        facts for facts, held in verdict.endings if len({table.lines[i][0] for i in held}) > 1
    ]
    reached = {i for _, held in verdict.endings for i in held if not outranked(table, i, held)}
    assert ("victory-gap" in found, "victory-conflict" in found) == (bool(gaps), bool(conflicts))
    unreachable = {each.span.line - FIRST_LINE for each in found.get("victory-unreachable", ())}
    assert unreachable == set(range(len(table.lines))) - reached
    seen["sound"] += not (gaps or conflicts)
    # Facts that an assumption rules out may divide by zero, and no others.
    assert not verdict.is_unsafe or table.assumptions
    faults = [*found.get("victory-gap", ()), *found.get("victory-conflict", ())]
    with checked.rulebook() as rules:
        for fault in faults:
            witness = dict(fault.witness)
            assert witness in (conflicts if fault.code.word == "victory-conflict" else gaps)
            with pytest.raises(VictoryError) as raised:
                rules.judge("S", **witness)
            assert raised.value.code == fault.code.word
            if fault.code.word == "victory-conflict":
                blamed = [fault.notes[0].span.line, fault.span.line]
                assert all(f"line {number} says" in str(raised.value) for number in blamed)


def test_the_prover_agrees_with_trying_every_ending():
    seen = Counter()
    for seed in range(TABLES):
        table = Maker(seed).table()
        try:
            compare(table, seen)
        except AssertionError as error:
            error.add_note(f"Seed {seed}:\n{table.text}")
            raise
    print(dict(seen))
    outcomes = ("sound", "victory-gap", "victory-conflict", "victory-unreachable", *UNJUDGEABLE)
    assert all(seen[each] >= TABLES // 50 for each in outcomes), seen


def judged(rules, facts):
    try:
        return rules.judge("S", **facts)[:2]
    except VictoryError as error:
        return error.code


@pytest.mark.parametrize("batch", range(3))
def test_lines_for_every_side_are_proved_and_judged_as_they_read(batch):
    seen = Counter()
    for table in map(side_table, range(batch, TABLES // 2, 3)):
        checked = project(table.text)
        assert checked.compiles, table.text
        faults = [each for each in checked.diagnostics if each.is_error]
        results = [(facts, table.result(facts)) for facts in table.endings()]
        expected = {result for _, result in results if isinstance(result, str)}
        assert {each.code.word for each in faults} == expected, table.text
        seen.update(expected or ["sound"])
        with checked.rulebook() as rules:
            for fault in faults:
                assert (dict(fault.witness), fault.code.word) in results, table.text
            for facts, result in results[:: 1 + len(results) // 150]:
                assert judged(rules, facts) == result, (table.text, facts)
    assert len(seen) == 3, seen
