"""Random army lists."""

from dataclasses import replace

from .. import tree
from ..tree import ArmyLine
from .clauses import Clauses


class Armies(Clauses):
    def army(self):
        lines = [self.one_of(self._unit, self._unit, self.tile, self._formation)()]
        if self.sometimes(0.25):
            lines.append(
                ArmyLine(
                    "unlisted", self.title(), lines=[replace(self._unit(), bears=[], lines=[])]
                )
            )
        return [ArmyLine("group", self.title(), lines=lines)] if self.sometimes(0.2) else lines

    def _price(self):
        return self.one_of(None, 0, 5, 30)

    def _options(self, kind):
        found = [it for it in self.bearable(kind) if it.keyword == "option" and not it.parameters]
        borne = [self.borne(it, self.literal) for it in found[: self.one_of(0, 1, 1)]]
        return [ArmyLine("option", it.definition, it.markers, self._price()) for it in borne]

    def _unit(self):
        counter = self.one_of(*(it for it in self.pack.counters if tree.UNIT in it.kind.lineage))
        bears = [self.borne(it, self.literal) for it in self.bearable(counter.kind)[:2]]
        copies = self.one_of(None, 1, 2)
        return ArmyLine("unit", counter, copies, self._price(), bears, self._options(counter.kind))

    def tile(self):
        self.pack.counters.append(counter := tree.Counter(self.counter_title(), tree.TILE))
        unit = self._unit()
        if self.sometimes(0.4):
            unit = ArmyLine("option", self.title(), costs=self._price(), lines=[unit])
        return ArmyLine(
            "tile", counter, costs=self._price(), lines=[unit, *self._options(tree.TILE)]
        )

    def _formation(self):
        formation = self.one_of(*self.pack.formations)
        return ArmyLine(
            "formation", formation, costs=self._price(), lines=self.some(0, 1, self._unit)
        )
