"""Which declarations may be in force only through a card that a side has not seen."""

from collections.abc import Callable, Iterator
from functools import cached_property

from hon_dsl.checks.queries import scenarios
from hon_dsl.model.cycles import onward_from, reachable
from hon_dsl.model.symbols import Definition, Event, every_line
from hon_dsl.syntax import ast

from .program import Program


class HiddenCards:
    """An app may put any card into a deck, in any scenario that sees it."""

    def __init__(self, program: Program, spend: Callable[[int], None]) -> None:
        self._program = program
        self._model = program.model
        self._scenarios = list(scenarios(program.pack))
        self._definitions = [it.definition for it in program.parts if not it.is_extension]
        self._spend = spend
        self._shown: dict[Definition, set[Definition]] = {}

    @cached_property
    def hidden(self) -> dict[Definition, Definition]:
        """Each card or rule that may be in force unseen, with a card that can put it in force."""
        lines = (line for each in self._behind for part in each.parts for line in part.body)
        if not any(isinstance(line, ast.Clause) for line in lines):
            return {}
        return {it: card for it, card in self._behind.items() if it not in self._always_shown}

    def is_shared(self, definition: Definition) -> bool:
        """Whether it is a rule that cannot name its card, since it may serve several."""
        return definition in self._shared

    def is_shown(self, secret: object, scenario: Definition) -> bool:
        return secret in self.hidden and secret in self._shown_in(scenario)

    def _shown_in(self, scenario: Definition) -> set[Definition]:
        """What every side knows to be in force once that scenario is set up."""
        if scenario not in self._shown:
            self._shown[scenario] = reachable(self._shows, [scenario])
            self._spend(len(self._shown[scenario]))
        return self._shown[scenario]

    def scenario_to_blame(self, definition: Definition) -> Definition | None:
        """A scenario of this pack that hides what a required pack has counted on being public."""
        is_counted_on = definition.pack is not self._program.pack and definition in self._ever_shown
        if not (is_counted_on and definition in self.hidden):
            return None
        return next(it for it in self._scenarios if definition not in self._shown_in(it))

    @cached_property
    def _behind(self) -> dict[Definition, Definition]:
        """Each card, and each rule that a card uses, with a card that puts it in force."""
        found = [each for each in self._definitions if each.kind == "card"]
        behind = {card: card for card in found}
        for each in found:
            for used in self._program.uses.get(each, ()):
                if used not in behind and not ast.only(ast.Always, used.body):
                    behind[used] = behind[each]
                    found.append(used)
        return behind

    @cached_property
    def _shared(self) -> set[Definition]:
        uses = self._program.uses
        cards = onward_from(
            (used, card) for user, card in self._behind.items() for used in uses.get(user, ())
        )
        rules = [it for it, users in cards.items() if it.parameters or len(set(users)) > 1]
        return {it for it in (*rules, *reachable(uses, rules)) if it.kind != "card"}

    @cached_property
    def _shows(self) -> dict[Definition | Event, list[Definition | Event]]:
        """For each declaration or event, what it is sure to make public."""
        uses = ((user, each) for user, used in self._program.uses.items() for each in used)
        return onward_from((*uses, *self._fielded(), *self._sure_steps()))

    def _fielded(self) -> Iterator[tuple[Definition, Definition]]:
        """The options and abilities that each scenario's armies start with."""
        for scenario in self._scenarios:
            for line in (it for army in scenario.armies.values() for it in every_line(army)):
                bears = line.blueprint.bears if line.blueprint else []
                for each in (line.option, *(self._model.meanings.get(it.name) for it in bears)):
                    if isinstance(each, Definition):
                        yield scenario, each

    def _sure_steps(self) -> Iterator[tuple[Definition | Event, Definition | Event]]:
        """The cards that a `setup` or an event is sure to set aside, and the events it raises."""
        meanings = self._model.meanings
        for owner, _, node in self._program.blocks:
            if isinstance(node, ast.Setup | ast.Event) and not ast.only(ast.Guard, node.body):
                for step in node.body:
                    if isinstance(step, ast.SetAside):
                        yield from ((owner, meanings[card]) for card in step.cards)
                    elif isinstance(step, ast.Raise):
                        yield owner, meanings[step.event.name]
                    elif isinstance(step, ast.Choose) and not step.quantity:
                        break  # With nothing to choose from, the rest is skipped.

    @cached_property
    def _ever_shown(self) -> set[Definition]:
        return reachable(self._shows, (it for it in self._definitions if it not in self._behind))

    @cached_property
    def _always_shown(self) -> set[Definition]:
        """A pack with no scenario leaves it to the packs that have one to use its rules."""
        cards = (each for each in self._behind if each.kind == "card")
        shown = {card for card in cards if card in self._shows.get(card, ())}
        if not self._scenarios:
            return shown | reachable(self._shows, shown) | self._ever_shown
        # A rule that serves an ability, or a pack that knows nothing of the card, is not its own.
        shown.update(
            each
            for each, card in self._behind.items()
            if each in self._ever_shown and each.pack is not card.pack
        )
        with_bearers = (each for each in self._definitions if each.bearer)
        shown.update(it for it in reachable(self._program.uses, with_bearers) if it.kind == "rule")
        shown.update(each for each in self._definitions if ast.only(ast.Always, each.body))
        by_all = set.intersection(*map(self._shown_in, self._scenarios))
        return shown | reachable(self._shows, shown) | by_all
