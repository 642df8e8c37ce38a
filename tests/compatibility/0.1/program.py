"""An app that uses the whole public API. It runs in the folder of this file."""

import copy
import json
import random
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

import hon_dsl
from hon_dsl import BuildError, Declaration, Diagnostic, Outcome, Project
from hon_dsl.runtime import (
    Action,
    Board,
    Campaign,
    Clock,
    Explanation,
    FactError,
    Game,
    HonError,
    InputError,
    Message,
    Name,
    Piece,
    Position,
    Question,
    RecordError,
    RefusedError,
    Result,
    Rulebook,
    RuleError,
    Scripted,
    Seeded,
    Step,
    Table,
    UnknownNameError,
    VersionError,
    VictoryError,
)
from hon_rules import RULES as BUNDLED


def in_sight(here: Position, there: Position) -> bool:
    return (here.x, there.x) != (1, 7) or here.y != there.y


COUNTERS = {
    "Raider": {"kind": "soldier", "steps": 2, "abilities": [["Marksman", 2]]},
    "Sentry": {"kind": "soldier", "steps": 1, "pace": 1},
}
DECKS = {side: ["Ace", "Deuce", "Trey", "Joker", "Star Shell"] for side in ("us", "germany")}
CROSSING = {
    "counters": COUNTERS,
    "values": {"in_sight": in_sight, "sky": "foul", "village": [[7, 7]]},
    "terrain": [{"kind": "marsh", "name": "Reeds", "spaces": [[2, 2], [3, 2]]}],
    "decks": DECKS,
}
FAR_BANK = {
    "counters": COUNTERS,
    "values": {"in_sight": True},
    "unlisted": {
        "The garrison": [
            {"tile": "Post", "costs": 20, "holds": [{"unit": "Sentry", "copies": 2}]},
            {"option": "Rum"},
        ]
    },
}


class Referee:
    """Rolls sixes, says that nobody has fled, and keeps what it is asked."""

    def __init__(self) -> None:
        self.asked: list[Question] = []

    def answer(self, question: Question) -> object:
        self.asked.append(question)
        assert question.several is None
        return False if question.about == "fled" else question.options[-1]


@contextmanager
def raises(kind: type[Exception]) -> Iterator[list[Any]]:
    caught: list[Any] = []
    try:
        yield caught
    except kind as error:
        caught.append(error)
    assert caught, kind


def end_phases(game: Game, count: int) -> None:
    for _ in range(count):
        game.apply(game.action("end_phase"))


def use_the_compiler(folder: Path) -> None:
    project: Project = hon_dsl.check("packs/ferry-at-night.hon", search=["packs"])
    assert not project.has_errors
    declared: Declaration = project.declarations()[0]
    assert (declared.kind, declared.name, declared.pack) == ("ability", "Owl", "Ferry at Night")
    assert [each.passed for each in project.test()] == [True, True]

    wrong = folder / "wrong.hon"
    wrong.write_text('pack "Wrong"\nlet n = 1\nexample "sums":\n  then n == 2\n')
    outcome: Outcome = hon_dsl.check(wrong).test()[0]
    assert (outcome.name, outcome.pack, outcome.passed) == ("sums", "Wrong", False)
    assert (Path(outcome.file), outcome.line) == (wrong, 4)
    assert outcome.expected and outcome.happened

    gap = folder / "gap.hon"
    gap.write_text(
        'pack "Gap"\nscenario "S":\n  sides a, b\n  turns 1\n  fact n: 0..2\n'
        "  victory:\n    a if n == 2\n    b if n == 0\n"
    )
    broken = hon_dsl.check(gap)
    found: Diagnostic = next(each for each in broken.diagnostics if each.code == "victory-gap")
    assert (found.severity, Path(found.file), found.line, found.column) == ("error", gap, 6, 3)
    assert found.witness == {"turn": 1, "n": 1}
    assert found.message in str(found) and isinstance(found.help, str)
    assert issubclass(BuildError, HonError)
    with raises(BuildError):
        broken.build(folder)
    with broken.rulebook() as rules, raises(VictoryError) as caught:
        rules.judge("S", n=1)
    assert caught[0].code == "victory-gap" and caught[0].where == "gap.hon:6"
    assert isinstance(caught[0], RuleError)

    hon_dsl.check(Path("packs/ferry")).build(folder, settings="hon-site.toml")
    assert (folder / "site/html/index.html").is_file()
    (folder / "generated").rename(folder / "ferry_rules")


def judge(rules: Rulebook) -> None:
    assert rules.scenarios == ["The Crossing", "The Far Bank"]
    assert rules.campaigns == ["The River"]
    result: Result | None = rules.judge("Ferry.The Crossing", sentries=0, fled=False, crates=4)
    assert result and (result.winner, result.tier, result.line) == ("us", "major", 53)
    assert rules.judge("the crossing", turn=1, sentries=2, fled=False, crates=0) is None
    with raises(FactError):
        rules.judge("The Crossing", sentries=3, fled=False, crates=0)
    with raises(UnknownNameError):
        rules.judge("The Bridge")
    assert "Watch Your Step!" in BUNDLED.scenarios


def look(game: Game, kinds: Any) -> None:
    raider: Piece = game.piece("Raider")
    assert isinstance(raider, kinds.Soldier)
    assert game.piece(raider.id) is raider and raider in game.pieces
    assert (raider.name, raider.side, raider.steps) == ("Raider", "us", 2)
    assert raider.in_play and raider.on_board and raider.kind == "soldier"
    assert raider.spaces == (raider.position,) == (Position(1, 1),)
    board: Board = game.board
    assert (len(board.spaces), len(board.interspaces)) == (49, 64)
    assert board.on_map([1, 1]) and not board.on_map(Position(8, 1))
    assert game.scenario == "The Crossing"
    clock: Clock = game.clock
    assert (clock.part, clock.turn, clock.last_turn, clock.initiative) == (1, 1, 3, "germany")
    assert str(clock.phase) == "setup" and game.sides == ("us", "germany")
    message: Message = game.messages[0]
    assert (message.side, message.text, message.turn) == ("germany", "The password is Moos.", 1)

    assert [game.value(each) for each in ("shots", "sky", "sentries")] == [0, "foul", 2]
    assert game.value("aim", raider) == 1 and game.value("ferry").name == "The ferry"
    assert game.value("village") == ((7, 7),) and not game.value("in_sight", [1, 1], [7, 1])
    why: Explanation = game.why("aim", raider)
    step: Step = next(each for each in why.steps if each.rule.startswith("Marksman"))
    assert (why.result, step.depth, step.applied) == (1, 1, True)
    assert step.where == "ferry/rules.hon:6" and step.text in str(why)

    ours, theirs, whole = game.view("us"), game.view("germany"), game.view()
    assert (ours["part"], ours["turn"], ours["phase"], ours["result"]) == (1, 1, "setup", None)
    assert ours["initiative"] == "germany" and ours["set_aside"] == ours["messages"] == []
    assert ours["state"] == {"Ferry.shots": 0} and whole["state"]["Ferry.password"] == "Moos"
    assert {each["name"]: each["state"] for each in ours["rules"]}["Rain"] == {"penalty": 1}
    cards = ours["cards"]["us"]
    assert (cards["hand_size"], cards["deck_size"], cards["discards"]) == (3, 1, [])
    assert len(cards["hand"]) == 3 and "hand" not in ours["cards"]["germany"]
    assert len(whole["cards"]["us"]["deck"]) == 1
    seen = next(each for each in theirs["pieces"] if each["id"] == raider.id)
    assert (seen["kind"], seen["name"], seen["in_play"]) == ("soldier", "Raider", True)
    assert (seen["position"], seen["spaces"]) == ([1, 1], [[1, 1]])
    assert seen["attributes"]["steps"] == 2 and "orders" not in seen["attributes"]
    assert [(each["name"], each["state"]) for each in seen["bears"]] == [("Marksman", {"bonus": 2})]


def play(game: Game, referee: Referee) -> None:
    raider, sentry = game.piece("Raider"), game.piece("Sentry")
    assert referee.asked[0].kind == "draw" and referee.asked[1].number == 1
    card: Name = referee.asked[0].options[0]
    assert (card.kind, card.name, card.pack) == ("card", "Ace", "Ferry")
    end_phases(game, 2)
    assert {"fire", "end_phase"} <= set(game.action_names)
    shot: Action = game.action("fire", raider, sentry, by="us")
    assert (shot.name, shot.arguments, shot.side) == ("fire", (raider, sentry), "us")
    assert (shot.rule, shot.bearer) == ("Skirmishing", None)
    assert shot in game.actions("us", "fire") and game.why(shot).result is True

    with raises(RefusedError) as caught:
        game.apply(game.action("fire", raider, raider))
    assert (caught[0].reason, caught[0].rules) == ("that is a friend", ("Skirmishing",))
    assert caught[0].where == "ferry/rules.hon:34"

    ahead = copy.deepcopy(game)
    ahead.table = Scripted(dice=[1], answers=[False], then=Seeded(1))
    ahead.apply(shot)
    assert (ahead.value("shots"), ahead.value("sentries"), game.value("shots")) == (1, 2, 0)

    assert game.apply(shot, trace=True).steps and not sentry.in_play
    die = referee.asked[-1]
    assert (die.kind, die.side, die.about) == ("die", None, "Skirmishing") and die.prompt
    game.report(crates=4)
    other = next(each for each in game.pieces if each.name == "Sentry")
    result = game.happen("hit", other, trace=True).result
    assert result == game.result and game.result and game.result.tier == "major"


def keep(rules: Rulebook, game: Game) -> None:
    record = game.record()
    assert (record["scenario"], record["pack"]) == ("The Crossing", "Ferry") and record["release"]
    again = rules.replay(
        json.dumps(record), Seeded(1), functions={"in_sight": in_sight}, other_rules=True
    )
    assert again.view() == game.view() == record["view"]
    with raises(RecordError):
        rules.replay("{}", Seeded(1))


def fight_a_campaign(rules: Rulebook) -> None:
    campaign: Campaign = rules.campaign("The River")
    table: Table = Referee()
    player = random.Random(1)
    for inputs in (CROSSING, FAR_BANK):
        assert campaign.next_scenario and not campaign.result
        game = campaign.start_next(table, inputs)
        while game.result is None:
            game.apply(player.choice(game.actions()))
        campaign.finish(game)
    assert game.value("head_start") == 3 and campaign.result == game.result


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        use_the_compiler(Path(folder))
        sys.path.insert(0, folder)
        package = import_module("ferry_rules")
        rules: Rulebook = package.RULES
        judge(rules)
        with raises(InputError) as caught:
            rules.start("The Crossing", Seeded(1))
        assert any("Raider" in each for each in caught[0].problems)
        assert isinstance(caught[0], HonError) and issubclass(VersionError, HonError)
        game = rules.start("The Crossing", referee := Referee(), inputs=CROSSING)
        look(game, package.kinds)
        play(game, referee)
        keep(rules, game)
        fight_a_campaign(rules)


if __name__ == "__main__":
    main()
