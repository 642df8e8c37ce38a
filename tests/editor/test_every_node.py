"""The editor knows every sort of node.

Its tables are held to the unions of the syntax tree. Its answers are held to the model's on the
compatibility packs, which have to use every part of every node.
"""

from pathlib import Path

import pytest
from support.unions import classes_in

from hon_dsl.compilation import Compilation
from hon_dsl.editor import cursor
from hon_dsl.editor.completion import candidates
from hon_dsl.editor.cursor import Cursor
from hon_dsl.editor.mentions import Actions, mentions_in
from hon_dsl.lsp import outline
from hon_dsl.model.symbols import Local
from hon_dsl.syntax import ast

PACKS = sorted((Path(__file__).parents[1] / "compatibility").glob("*/packs"))


def test_each_line_is_in_the_outline_or_known_to_be_left_out():
    lines = (
        ast.Declaration
        | ast.Member
        | ast.MapLine
        | ast.ArmyLine
        | ast.Attribute
        | ast.AfterGame
        | ast.BoxItem
    )
    left_out = (
        ast.Annotation | ast.MadeUp | ast.Trait | ast.Uses | ast.Require | ast.Sides | ast.Turns
        | ast.Part | ast.Initiative | ast.Assume | ast.Ends | ast.DecidedBy | ast.Row
        | ast.Placement | ast.Unlisted | ast.Team | ast.Report | ast.SideDeck
    )  # fmt: skip
    assert set(outline._ICONS) == classes_in(lines) - classes_in(left_out)


def test_each_member_is_known_to_see_self_or_not():
    others = (
        ast.Clause | ast.Annotation | ast.Input | ast.Trait | ast.Uses | ast.Require
        | ast.ScenarioLine | ast.CampaignLine
    )  # fmt: skip
    assert classes_in(cursor._WITHOUT_SELF) == classes_in(ast.Member) - classes_in(others)


def test_each_line_about_the_ending_is_known_to_read_only_facts_or_not():
    endings = classes_in(ast.EndingLine | ast.VictoryLine)
    others = {ast.Turns, ast.Fact, ast.Victory, ast.Report}
    assert classes_in(candidates._READING_ONLY_FACTS) == endings - others


@pytest.fixture(scope="module")
def roots():
    models = [Compilation.of(each).model for each in PACKS]
    packs = [(model, pack) for model in models for pack in model.packs if pack.given]
    return [Cursor(model, pack, (file,)) for model, pack in packs for file in pack.source.files]


@pytest.fixture(scope="module")
def mentions(roots):
    found = (each for root in roots for each in mentions_in(root))
    return [each for each in found if each.span == each.cursor.nodes[-1].span]


def position(at):
    """The class of the node that holds the one at the cursor, and the field that it is in."""
    *_, parent, leaf = at.nodes
    fields = {name: it if type(it) is tuple else (it,) for name, it in vars(parent).items()}
    return f"{type(parent).__name__}.{next(name for name in fields if leaf in fields[name])}"


def test_every_word_stands_for_something(roots):
    unknown = set()
    for root in roots:
        known = {each.span.end for each in mentions_in(root)}
        # A box, a deck or a counter is for the sides of scenarios that its pack does not know.
        holders = (it for it in root.file.declarations if isinstance(it, ast.Box | ast.Deck))
        known |= {side.span.end for each in holders for side in each.sides or ()}
        counters = ast.only(ast.Counter, root.file.declarations)
        known |= {each.side.span.end for each in counters if each.side}
        unknown |= {
            it.text
            for it in ast.only(ast.Word, root.file.walk())
            if it.span.end not in known and ast.is_written(it)
        }
    assert unknown == {"_", "action", "both", "draw", "nobody", "phase", "turn"}, (
        "These have no symbol."
    )


def test_every_local_is_in_scope_where_it_is_used(mentions):
    uses = [it for it in mentions if isinstance(it.thing, Local) and not it.declares]
    assert uses
    assert [(str(it.span), it.text) for it in uses if it.thing not in it.cursor.locals()] == []


def test_every_word_that_is_used_would_have_been_suggested(mentions):
    missed = set()
    for each in mentions:
        if isinstance(each.cursor.nodes[-1], ast.Word) and not each.declares:
            things = candidates.candidates(each.cursor)
            words = {it.nodes[0].name.text if isinstance(it, Actions) else str(it) for it in things}
            words |= {it.partition(".")[0] for it in words}
            if not words & {each.text, f"{each.text} phase"}:
                missed.add((position(each.cursor), each.text))
    words_left_out = {"named", "part", "price", "turn"}
    places = {place for place, word in missed if word not in words_left_out}
    assert places == {"AbilityRef.name", "Attribute.name", "Secrecy.unless"}, (
        "Only these are known gaps."
    )


def test_nothing_is_suggested_for_a_new_name(mentions):
    new = [each.cursor for each in mentions if each.declares]
    may_be_old = {
        "Assignment.name", "Comprehension.element", "Create.name", "Entry.name", "GivenPiece.name",
        "GivenSides.names", "Pattern.value", "Placement.name", "Setting.value", "Sides.names",
        "MapTile.name",
    }  # fmt: skip
    known_gaps = {"Choose.result", "Routes.here", "Routes.there"}
    suggesting = {position(each) for each in new if list(candidates.candidates(each))}
    assert suggesting == may_be_old | known_gaps
