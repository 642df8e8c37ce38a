"""What the forms show of a scenario, as plain data. It takes a scenario with mistakes too."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from hon_dsl import english
from hon_dsl.checks.error_free import is_well_typed
from hon_dsl.diagnostics import Span
from hon_dsl.diagnostics.wording import one_line
from hon_dsl.model.scenarios.endings import names_of
from hon_dsl.model.symbols import ArmyLine, Fact, Symbol, every_line, notes
from hon_dsl.model.types import NUMBER
from hon_dsl.runtime.board import TILE_SIZE, Position
from hon_dsl.runtime.endings.facts import in_words
from hon_dsl.runtime.names import loosely
from hon_dsl.syntax import ast
from hon_dsl.syntax.depth import stack_room

from .armies import totals
from .cardboard_view import cardboard_view
from .choices import choices
from .conditions import condition_of
from .draft import Draft, address_in
from .endings import Conditional, testable, tested
from .maps import side_setting
from .recruiting import offers, stock, summary
from .spelling import as_typed
from .story import first_deal, moment_of

Data = dict[str, object]


@stack_room()
def view(draft: Draft) -> Data | None:
    """Each `id` is an address to edit by, and each `line` is where that stands in the file."""
    return _View(draft).whole() if draft.cursor.part else None


def _word(node: ast.Node | None) -> str | None:
    return node.text if isinstance(node, ast.Word | ast.Keyword) else None


def _number(node: ast.Node | None) -> int | None:
    return node.value if isinstance(node, ast.Number) else None


class _View:
    def __init__(self, draft: Draft) -> None:
        cursor = draft.cursor
        assert cursor.part
        self.draft, self.scenario = draft, draft.scenario
        self.model, self.part = cursor.model, cursor.part
        self.stock = stock(draft)

    def at(self, node: ast.Node, **more: object) -> Data:
        return {"id": address_in(self.scenario, node), "line": node.span.line, **more}

    def whole(self) -> Data:
        draft, deal = self.draft, first_deal(self.draft)
        initiative = [each.side.text for each in draft.own(ast.Initiative)] or draft.sides
        header = self.part.pack.source.header
        return {
            "name": self.scenario.name.text,
            "pack": header and header.name.text,
            "briefing": self.strings("text"),
            "boxes": self.strings("box"),
            "sides": [
                self.at(each, word=each.text, name=english.side_name(each.text))
                for line in draft.own(ast.Sides)
                for each in line.names
            ],
            "turns": next((each.count.value for each in draft.own(ast.Turns)), None),
            "initiative": next(iter(initiative), None),
            "rules": [self.rule(it) for line in draft.own(ast.Uses) for it in line.references],
            "cards": _number(deal.count) if deal else None,
            "setup": [it for each in draft.own(ast.Setup) for it in self.tells(each.body)],
            "events": [*filter(None, map(self.event, draft.own(ast.Timed)))],
            "map": self.map(),
            "cardboard": cardboard_view(draft, self.part.definition),
            "armies": [*self.armies()],
            "facts": [*map(self.fact, draft.own(ast.Fact))],
            "assumptions": [*map(self.conditional, draft.own(ast.Assume))],
            "endings": [
                self.conditional(it) | {"keyword": it.keyword.text} for it in draft.own(ast.Ends)
            ],
            "teams": [
                {"word": each.name.text, "name": english.side_name(each.name.text)}
                for each in draft.own(ast.Team)
            ],
            "tested": [self.tested(word, each) for word, each in testable(draft).items()],
            "victory": [
                self.result(it)
                for table in draft.own(ast.Victory)
                for it in table.body
                if not isinstance(it, ast.Broken)
            ],
            "examples": [self.at(it, name=it.name.text) for it in draft.own(ast.Example)],
            "choices": choices(draft),
        }

    def strings(self, keyword: str) -> list[Data]:
        found = (it for it in self.draft.own(ast.Note) if it.keyword.text == keyword)
        texts = (each for note in found if not note.moment for each in note.texts)
        return [self.at(each, text=as_typed(each.text)) for each in texts]

    def rule(self, reference: ast.Reference) -> Data:
        def argument(expr: ast.Expr) -> Data:
            side = _word(expr) if _word(expr) in self.draft.sides else None
            return self.at(expr, side=side, number=_number(expr), text=one_line(expr.span.text))

        arguments = [*map(argument, reference.arguments)]
        return self.at(reference, name=reference.name.text, arguments=arguments)

    def tells(self, block: ast.Block) -> list[Data]:
        return [
            self.at(each, side=_word(each.side), text=self.string(each.text))
            for each in ast.only(ast.Tell, block)
            if each.side is None or _word(each.side) in self.draft.sides
        ]

    def string(self, node: ast.String) -> Data:
        return self.at(node, text=as_typed(node.text))

    def event(self, line: ast.Timed) -> Data | None:
        moment = line.moment
        if not isinstance(moment, ast.Moment):
            return None
        is_plain = len(moment.turns or ()) <= 1 and _word(moment.phase) != "setup"
        tells = self.tells(line.body)
        return self.at(
            line,
            when=english.moment(moment),
            moment=self.at(moment, **moment_of(moment)) if is_plain else None,
            tells=tells,
            has_more=len(tells) < len(line.body),
        )

    def map(self) -> Data:
        found = [line for block in self.draft.own(ast.Map) for line in block.body]
        rows = ast.only(ast.Row, found)
        return {
            "tile_size": TILE_SIZE,
            "rows": [self.at(row, tiles=[*map(self.tile, row.tiles)]) for row in rows],
            "zones": [self.zone(each, rows) for each in ast.only(ast.Zone, found)],
            "pieces": [*map(self.piece, ast.only(ast.Placement, found))],
        }

    def tile(self, tile: ast.MapTile) -> Data:
        return self.at(tile, name=tile.name.text, turned=_number(tile.turned) or 0)

    def zone(self, line: ast.Zone, rows: list[ast.Row]) -> Data:
        title = notes(line.body, "reads") or [english.title_of(line.name.text, self.draft.sides)]
        areas = [
            self.at(area, corners=corners)
            for area in line.areas or ()
            for corners in self.corners(area, rows)
        ]
        text = self.wording(line)
        return self.at(line, name=title[0], side=_word(line.side), areas=areas, text=text)

    def corners(self, area: ast.Node, rows: list[ast.Row]) -> Iterator[list[Position]]:
        if isinstance(area, ast.Rectangle):
            ends = [self.position(each) for each in (area.corner, area.opposite or area.corner)]
            if ends[0] and ends[1]:
                columns, lines = zip(ends[0], ends[1], strict=True)
                yield [Position(pick(columns), pick(lines)) for pick in (min, max)]
        elif isinstance(area, ast.String):
            for down, row in enumerate(rows):
                for across, tile in enumerate(row.tiles):
                    if loosely(tile.name.text) == loosely(area.text):
                        x, y = across * TILE_SIZE, down * TILE_SIZE
                        yield [Position(x + 1, y + 1), Position(x + TILE_SIZE, y + TILE_SIZE)]

    def position(self, expr: ast.Expr | None) -> Position | None:
        found = self.model.constants.get(expr) if expr else None
        return found if isinstance(found, Position) else None

    def piece(self, line: ast.Placement) -> Data:
        piece, setting = line.piece, side_setting(line.piece)
        spaces = self.model.constants.get(piece.where) if piece.where else None
        return self.at(
            line,
            piece=self.draft.address(piece),
            name=piece.counter.text if piece.counter else "",
            kind=_word(piece.kind),
            side=_word(setting.value) if setting else None,
            at=self.position(piece.where),
            spaces=[it for it in spaces if isinstance(it, Position)]
            if type(spaces) is tuple
            else [],
            text=self.wording(line),
        )

    def wording(self, line: ast.Zone | ast.Placement | Conditional) -> str:
        return as_typed(next(iter(notes(line.body, "text")), ""))

    def armies(self) -> Iterator[Data]:
        checked = self.part.definition.armies
        known = {line.node: line for each in checked.values() for line in every_line(each)}
        for side in self.draft.sides:
            army = next((it for it in self.draft.own(ast.Army) if it.side.text == side), None)
            yield {
                "side": side,
                "id": army and self.draft.address(army),
                "total": totals(self.draft).get(side, 0),
                "stated": army and _number(army.total),
                "has_unknown_prices": not all(
                    it.is_priced for it in every_line(checked.get(army, ()) if army else ())
                ),
                "offers": offers(self.stock, side, None),
                "entries": self.entries(side, army.body if army else (), known),
            }

    def entries(
        self, side: str, block: Iterable[ast.Node], known: dict[ast.Entry | ast.Unlisted, ArmyLine]
    ) -> list[Data]:
        return [
            self.at(
                each,
                keyword=each.keyword.text,
                name=each.name.text,
                copies=_number(each.copies),
                price=_number(each.price),
                usual_price=known[each].price if each in known and not each.price else 0,
                abilities=[
                    self.at(it, name=it.name.text) for it in ast.only(ast.AbilityRef, each.details)
                ],
                entries=self.entries(side, each.body, known),
                **self.from_a_box(side, known.get(each)),
            )
            for each in ast.only(ast.Entry, block)
        ]

    def from_a_box(self, side: str, line: ArmyLine | None) -> Data:
        return {
            "recruits": line.keyword if line and line.item else None,
            "summary": summary(line) if line else "",
            "is_priced": not line or line.is_priced,
            "offers": offers(self.stock, side, line) if line and line.keyword == "tile" else [],
        }

    def fact(self, line: ast.Fact) -> Data:
        bounds = (line.range.low, line.range.high) if isinstance(line.range, ast.Bounds) else None
        fact = self.model.meanings.get(self.checked(line.name) or line.name)
        return self.at(
            line,
            word=line.name.text,
            label=line.label.text if line.label else english.title_of(line.name.text),
            bounds=bounds and [self.at(each, value=each.value) for each in bounds],
            allowed=in_words(fact.bounds, fact.names) if isinstance(fact, Fact) else "",
            is_for_each_side=bool(line.parameters),
            formula=self.in_words(line.formula) if line.formula and isinstance(fact, Fact) else "",
        )

    def tested(self, word: str, fact: Symbol) -> Data:
        label = getattr(fact.node, "label", None)
        names = names_of(self.part.definition, fact.type)
        return {
            "word": word,
            "label": label.text if label else english.title_of(fact.word),
            "is_a_number": fact.type is NUMBER,
            "names": [[each, english.side_name(each)] for each in names],
        }

    def result(self, line: ast.Node) -> Data:
        if isinstance(line, ast.VictoryLine):
            return self.conditional(line) | {"winner": line.winner.text, "tier": _word(line.tier)}
        # A line for every side has no winner, and is changed in the text.
        said = one_line(line.span.text)
        if isinstance(checked := self.checked(line), ast.Ranked) and not self.model.has_errors:
            words = english.plain(english.contest(self.model, self.part, checked))
            size = f" a {checked.tier.text} victory" if checked.tier else ""
            said = f"A side wins{size} if {words}."
        return self.at(
            line, winner=None, tier=None, sentence=said, join="and", tests=[], wording=""
        )

    def checked(self, node: ast.Node) -> ast.Node | None:
        """The first of the nodes that it stands for in the model."""
        return self._checked.get(node.span)

    @cached_property
    def _checked(self) -> dict[Span, ast.Node]:
        return {each.span: each for each in reversed(list(self.part.node.walk()))}

    def conditional(self, line: Conditional) -> Data:
        expr = tested(line)
        simple = condition_of(expr) if expr else None
        facts, scenario = testable(self.draft), self.part.definition
        names = (it for each in facts.values() for it in names_of(scenario, each.type))
        words, amounts = {"turn", *facts}, {"turn", *facts, *names}
        tests = [*simple.tests.values()] if simple else []
        is_shown = tests and all(
            it.fact in words and (isinstance(it.than, int) or it.than in amounts) for it in tests
        )
        return self.at(
            line,
            sentence=self.in_words(line.condition) if line.condition else None,
            join=simple.join if simple else "and",
            tests=[each._asdict() for each in tests] if is_shown else [],
            wording=self.wording(line),
        )

    def in_words(self, expr: ast.Expr) -> str:
        checked = expr if expr in self.model.types else self.checked(expr)
        if (
            not isinstance(checked, ast.Expr)
            or self.model.has_errors
            or not is_well_typed(self.model, checked)
        ):
            return one_line(expr.span.text)
        return english.plain(english.expression(self.model, self.part, checked))
