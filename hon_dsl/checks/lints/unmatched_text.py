from collections.abc import Iterable, Iterator
from functools import cache

from hon_dsl.checks.play.context import PackContext
from hon_dsl.checks.play.games import AbstractGame, Games, game_lint
from hon_dsl.checks.play.starting_pieces import BUILT_IN
from hon_dsl.checks.queries import find_all, nonempty_parts
from hon_dsl.checks.texts import Comparison, TextFlow, calls_in, is_a_slip
from hon_dsl.diagnostics import Code, Diagnostic, guess, listing
from hon_dsl.model import Model, builtins
from hon_dsl.model.symbols import Attribute, Pack, every_line
from hon_dsl.model.types import TEXT, bare, comparable
from hon_dsl.model.written_types import innermost
from hon_dsl.syntax import ast

CODE = Code(
    "unmatched-text",
    "warning",
    "A test looks for a `name`, `group` or `bought_as` that no piece has.",
    """
    The test always comes out the same way, so a filter finds nothing, or leaves nothing out. The
    text has to be spelt exactly as the army or the map spells it, capitals and accents included.

    Where the pieces are not all known, only a near miss is reported: in a rule that any scenario
    may use, beside an `unlisted` line or an `incomplete` army, and for the names of terrain.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      army us:
        unit "Pioneers" x2
      fact left: 0..2 = count(u in every unit where u.name == "Pioners")
      victory:
        us if left > 0
        germany otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      army us:
        unit "Pioneers" x2
      fact left: 0..2 = count(u in every unit where u.name == "Pioneers")
      victory:
        us if left > 0
        germany otherwise
    """,
)

_NAME, _GROUP = BUILT_IN["name"], BUILT_IN["group"]
_PHRASES = {"name": "is called", "group": "is in the group", "bought_as": "is bought as"}
_MOST_LISTED = 8

_Among = tuple[AbstractGame, ...]


@game_lint
def check(context: PackContext, games: Games) -> Iterator[Diagnostic]:
    model, pack = context.model, context.pack
    roots = _roots(pack) if games else []
    homes = {
        it: root
        for root in roots
        for it in find_all(root, ast.String)
        if model.types.get(it) is TEXT
    }
    if not homes:
        return
    # Going through the required packs takes long, and matters only where texts are passed to them.
    is_passed = any(_passes_text(model, each) for each in roots)
    seen = (root for each in (context.packs if is_passed else [pack]) for root in _roots(each))
    texts = TextFlow(model, seen, context.budget)
    by_node: dict[ast.Node, AbstractGame] = {
        scenario.node: game for scenario, game in games.items()
    }
    labels, everywhere = _Labels(context, texts), tuple(games.values())
    comparisons = [each for each in texts.comparisons() if each.text in homes]
    tried = {(homes[each.text], each.text.span.line, each.text.text) for each in comparisons}
    for comparison in comparisons:
        text, attribute, home = comparison.text, comparison.attribute, homes[comparison.text]
        game = by_node.get(home)
        among = (game,) if game else everywhere
        if text.text in labels.at_start(attribute, among):
            continue
        known = labels.of(attribute, among)
        if known is None or text.text in known:
            continue
        context.budget.spend(len(known))
        slips = [each for each in known if is_a_slip(text.text, each)]
        if game and not _is_open(game, comparison):
            yield _report(comparison, f"in {game}", slips or known, known)
        # One test may well accept two spellings.
        elif slips and not any((home, text.span.line, each) in tried for each in slips):
            yield _report(comparison, f"listed in {game or 'this pack'}", slips, known)


def _roots(pack: Pack) -> list[ast.Node]:
    words = (each.node for each in pack.vocabulary)
    return [*(part.node for part in nonempty_parts(pack)), *filter(None, words)]


def _passes_text(model: Model, root: ast.Node) -> bool:
    names = [it.name for it in calls_in(root)] + [it.subject for it in find_all(root, ast.Hook)]
    callees = (it for it in map(model.meanings.get, names) if getattr(it, "pack", None))
    types = (each.type for callee in callees for each in getattr(callee, "parameters", ()))
    return any(innermost(each) is TEXT for each in types)


class _Labels:
    """The texts that the pieces of some games can have for an attribute."""

    def __init__(self, context: PackContext, texts: TextFlow) -> None:
        self._context = context
        self._texts = texts
        self.at_start = cache(self._at_start)
        self.of = cache(self._of)

    def _at_start(self, attribute: Attribute, games: _Among) -> dict[object, None]:
        pieces = (each for game in games for each in game.setup.pieces)
        found = [it.name if attribute is _NAME else it.attributes[attribute] for it in pieces]
        return dict.fromkeys(found if attribute is _NAME else ["", *found])

    def _of(self, attribute: Attribute, games: _Among) -> dict[str, None] | None:
        """The texts that an attribute can have in play, or None if a step can make it anything."""
        found = list(self.at_start(attribute, games))
        for game in games:
            self._context.budget.spend(len(created := game.created))
            made = [each for each in created if game.allows(each)]
            found += (each.name for each in made if attribute is _NAME)
            found += self._given(it.settings[attribute] for it in made if attribute in it.settings)
            if attribute is not _NAME:
                found += self._given(self._context.assigned(attribute, game.scenario))
            if attribute is _GROUP:
                # A group with only an `unlisted` line has no piece to show its name.
                lines = every_line(it for army in game.scenario.armies.values() for it in army)
                found += (each.name for each in lines if each.keyword == "group")
        known = [each for each in found if isinstance(each, str)]
        return dict.fromkeys(known) if len(known) == len(found) else None

    def _given(self, values: Iterable[ast.Expr]) -> Iterator[object]:
        for origin in (each for value in values for each in self._texts.origins(value)):
            # To copy one piece's group to another makes no new one.
            if self._texts.label_in(origin) is not _GROUP:
                yield origin.text if isinstance(origin, ast.String) else origin


def _is_open(game: AbstractGame, comparison: Comparison) -> bool:
    """Whether there may be pieces, with any such text, that the scenario does not list."""
    if any(army.incomplete for army in game.scenario.armies):
        return True
    if comparison.attribute is _GROUP:
        return False
    may_be_terrain = any(comparable(bare(each), builtins.TERRAIN) for each in comparison.owners)
    is_artwork = comparison.attribute is _NAME and may_be_terrain and game.setup.has_board
    return game.setup.has_unlisted or is_artwork


def _report(
    comparison: Comparison, where: str, near: Iterable[str], known: Iterable[str]
) -> Diagnostic:
    text, attribute = comparison.text, comparison.attribute
    advice, fixes = guess(text.span, text.text, near, '"')
    if not advice:
        listed = [f'"{each}"' for each in known if each]
        advice = "Correct it, or add such a piece to an army."
        if 0 < len(listed) <= _MOST_LISTED:
            advice = f"Write {listing(listed, 'or')}, or add such a piece to an army."
    message = f'No piece {where} {_PHRASES[attribute.word]} "{text.text}".'
    return Diagnostic(CODE, text.span, message, advice, fixes=fixes)
