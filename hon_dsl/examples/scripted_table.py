"""The table of an example: it has only the dice and answers that the example gives."""

from collections import deque
from typing import Any

from hon_dsl.runtime import Question
from hon_dsl.runtime.showing import shown
from hon_dsl.runtime.table import Omniscient


class ExampleError(Exception):
    def __init__(self, expected: str, happened: str) -> None:
        self.expected = expected
        self.happened = happened


class Supply:
    def __init__(self) -> None:
        self.items: deque[object] = deque()
        self.excused = False
        """Whether the items were given for a `when` that was refused, and so may go unused."""

    def give(self, *items: object) -> None:
        if self.excused:
            self.items.clear()
        self.excused = False
        self.items += items


class ScriptedTable(Omniscient):
    def __init__(self, *, reverse: bool) -> None:
        self.dice = Supply()
        self.answers = Supply()
        self.facts: dict[str, Any] = {}
        self.first: tuple[str, ...] = ()
        self.reverse = reverse
        self.clashes: dict[str, None] = {}
        """The rules whose order was left open."""

    def answer(self, question: Question) -> object:
        if question.kind == "draw":
            return (
                question.options[: question.several[0]] if question.several else question.options[0]
            )
        if question.kind == "order":
            return self._order(question)
        if question.kind == "fact":
            if question.about not in self.facts:
                raise ExampleError(f"`given {question.about} = …`", "the ending needs that fact")
            return self.facts[question.about]
        supply = self.dice if question.kind == "die" else self.answers
        if supply.items:
            return supply.items.popleft()
        if question.kind == "die":
            raise ExampleError(
                "no more dice than `given rolls` has", f"one more is needed: {question.prompt}"
            )
        offered = shown(tuple(question.options[:8])) + (" and more" if question.options[8:] else "")
        raise ExampleError(
            "no more questions than `given answers` has",
            f'"{question.about}" asks {question.side}: {question.prompt} The options are {offered}',
        )

    def _order(self, question: Question) -> object:
        for name in self.first:
            if named := [each for each in question.options if each.name == name]:
                return named[0]
        self.clashes |= dict.fromkeys(map(shown, question.options))
        return question.options[-1 if self.reverse else 0]
