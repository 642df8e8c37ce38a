"""A playtest of one scenario or campaign, from its packs to its report."""

import gc
import signal
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property, partial

from hon_dsl.codegen import python_files
from hon_dsl.english import side_name
from hon_dsl.examples import imported
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition
from hon_dsl.runtime import Game, HonError, Name, Rulebook
from hon_dsl.runtime.play.engine import Engine
from hon_dsl.runtime.rules.pieces import Unit

from . import core, unseen
from .faults import Fault
from .games import Briefing, Round, Rounds, spare_game
from .goals import Spaces
from .lines import Line, Lines, line_of
from .log import GameLog, Spot
from .report import Finding, Report, Section, Spread, counts_of, outcomes_of
from .stand_ins import StandIn, StandIns
from .study import study


@contextmanager
def prepared(model: Model, subject: Definition, seed: int) -> Iterator["Playtest"]:
    """The model must have no errors."""
    files = python_files(model)
    with imported(files) as package:
        yield Playtest(model, files, package.RULES, subject, seed)


class Playtest:
    def __init__(
        self,
        model: Model,
        files: Mapping[str, str],
        rules: Rulebook,
        subject: Definition,
        seed: int,
    ) -> None:
        self._model = model
        self._files = files
        self.rules = rules
        self._subject = subject
        self._seed = seed
        self._definitions = {each.identity: each for each in model.definitions}
        self._stand_ins: dict[tuple[str, str], StandIn] = {}
        self._without_effect: set[str] = set()
        self._remarks: list[str] = []
        names = [subject.identity]
        if subject.kind == "campaign":
            modules = rules._index.modules_of[subject.identity]
            names = list(dict.fromkeys(it.scenario for each in modules for it in each.plays))
        self.briefings = [self._brief(self._definitions[each]) for each in names]

    def _brief(self, scenario: Definition) -> Briefing:
        stand_ins = StandIns(self._model, self.rules, scenario)
        briefing = Briefing(scenario.identity, stand_ins.inputs)
        # Each game reports whatever keeps it from starting.
        with suppress(HonError):
            stand_ins.fill()
            stand_ins.suit_the_requirements(partial(spare_game, self.rules, briefing))
            spare = spare_game(self.rules, briefing)
            if core.is_on_core(spare._engine):
                if [side for side in _without_orders(spare) if stand_ins.give_orders_to(side)]:
                    spare = spare_game(self.rules, briefing)
                armed = {each.side for each in spare._engine.every(Unit)}
                for side in _without_orders(spare) if armed else ():
                    lack = "order stars" if side in armed else "units"
                    self._remarks.append(
                        f"{side_name(side)} starts {scenario.name} with no {lack}."
                    )
            self._without_effect.update(it.name for it in spare.without_effect if it.kind != "rule")
            briefing.study = study(spare)
            briefing.study.homes = _homes(spare, stand_ins)
        self._stand_ins |= stand_ins.listed
        return briefing

    def rounds(self, count: int, workers: int = 1) -> Iterator[Round]:
        """They are the same however many processes play them."""
        job = self._subject.identity, self.briefings, self._seed
        numbers = range(1, count + 1)
        if min(workers, count) == 1:
            yield from map(Rounds(self.rules, *job).play, numbers)
            return
        from concurrent.futures import ProcessPoolExecutor

        pool = ProcessPoolExecutor(min(workers, count), None, _start_worker, (self._files, *job))
        try:
            yield from pool.map(_play_in_worker, numbers)
        finally:
            pool.shutdown(cancel_futures=True)

    def report(self, rounds: Sequence[Round]) -> Report:
        logs = [log for each in rounds for log in each.games]
        sections = [
            self._section(each, [it for it in logs if it.scenario == each.scenario and it.result])
            for each in self.briefings
        ]
        results = [each.result for each in rounds if each.result]
        own = unseen.results(self._subject, results) if self._subject.kind == "campaign" else ()
        return Report(
            self._subject,
            self._seed,
            len(rounds),
            sum(each.actions.total() for each in logs),
            outcomes_of(results),
            self._findings(rounds),
            sections,
            [*own, *(it for each in sections for it in each.unseen)],
            sorted(self._stand_ins.values(), key=lambda it: (it.kind, it.name)),
            list(
                dict.fromkeys(it for each in self.briefings for it in self._reported(each.scenario))
            ),
            sorted(self._without_effect),
            list(dict.fromkeys(it for each in self.briefings for it in each.study.unmoved)),
            self._remarks,
        )

    @cached_property
    def _lines(self) -> Lines:
        return Lines(self._model)

    def _reported(self, scenario: Name) -> list[str]:
        endings = self.rules._index.endings[scenario]
        return [
            word
            for word, fact in endings.facts.items()
            if fact.is_reported and word not in endings.optional
        ]

    def _section(self, briefing: Briefing, logs: list[GameLog]) -> Section:
        facts = self.rules._index.endings[briefing.scenario].facts.values()
        spreads = (
            Spread(each.word, each.label, each.is_reported, counts_of(each.word, logs))
            for each in facts
            if not each.is_clock
        )
        return Section(
            self._definitions[briefing.scenario],
            outcomes_of(each.result for each in logs),
            dict(sorted(Counter(each.ended for each in logs).items())),
            [each for each in spreads if each.counts],
            list(unseen.InPlay(self._model, self.rules, self._lines, briefing, logs)),
            _added(each.stood for each in logs),
            _added(each.fell for each in logs),
        )

    def _findings(self, rounds: Sequence[Round]) -> list[Finding]:
        found: dict[tuple[str, Line], Finding] = {}
        for number, log in ((each.number, log) for each in rounds for log in each.games):
            for fault, record in log.faults:
                line = self._line_of(fault, self._definitions[log.scenario])
                new = Finding(fault, line, 1, number, record)
                if known := found.get((fault.kind, line)):
                    new = new if fault.excess > known.fault.excess else known
                    new.games = known.games + 1
                found[fault.kind, line] = new
        return list(found.values())

    def _line_of(self, fault: Fault, scenario: Definition) -> Line:
        fact = scenario.facts.get(fault.fact)
        return self._lines.at(fault.where) or line_of((fact and fact.node) or scenario.node)


def _without_orders(spare: Game) -> list[str]:
    return [it for it in spare.sides if not spare.value(f"{core.PACK}.numbered_orders", it)]


def _homes(spare: Game, stand_ins: StandIns) -> dict[str, Spaces]:
    game, homes = spare._engine, dict[str, Spaces]()
    with spare._session.looking():
        for side in (it for it in game.sides if core.is_on_core(game) and not game.zones_of(it)):
            own = (it for it in game.every(Unit) if it.side == side and not it.on_board)
            if game.board.spaces and any(_may_go_anywhere(game, it) for it in own):
                taken = (it for each in game.sides for it in homes.get(each) or game.zones_of(each))
                homes[side] = stand_ins.home_of(side, list(taken))
    return homes


def _may_go_anywhere(game: Engine, unit: Unit) -> bool:
    zone = core.value(game, "deployment_zone", unit)
    return len(zone) == len(game.board.spaces) and bool(core.value(game, "may_deploy", unit))


def _added(counters: Iterator[Counter[Spot]]) -> Counter[Spot]:
    total = Counter[Spot]()
    for each in counters:
        total.update(each)
    return total


_worker: list[Rounds] = []
_kept_open = ExitStack()


def _start_worker(
    files: Mapping[str, str], subject: Name, briefings: list[Briefing], seed: int
) -> None:
    # The process that shows the progress deals with Ctrl+C.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    rules = _kept_open.enter_context(imported(files)).RULES
    _worker.append(Rounds(rules, subject, briefings, seed))
    # Or every collection would go through all the rules.
    gc.freeze()
    gc.set_threshold(200_000, 20, 20)


def _play_in_worker(number: int) -> Round:
    return _worker[0].play(number)
