"""How a scenario ends, and who wins."""

from hon_dsl.diagnostics import listing, plural
from hon_dsl.diagnostics.wording import one_line
from hon_dsl.model.node_queries import operands
from hon_dsl.model.symbols import Constant, Definition, Fact, notes
from hon_dsl.model.types import YES_NO
from hon_dsl.syntax import ast

from .conditions import claim
from .context import Context, NotSimpleError
from .names import side_name
from .phrases import Phrase, Sentence, listed, plain, say, sentence
from .readings import quoted
from .things import fixed, thing

_TRUTHS = ("true", "false")


def expression(context: Context, expr: ast.Expr) -> Phrase:
    """A test or a formula in words, however long, or else as it is written."""
    try:
        return (claim if context.model.types[expr] is YES_NO else thing)(context, expr)
    except NotSimpleError:
        return _as_written(context, expr)


def _as_written(context: Context, expr: ast.Expr) -> Phrase:
    """Its code, with a label in place of each fact's name and a value in place of a constant's."""
    # What shorthand stands for is not written anywhere.
    found = ast.only(ast.Word, expr.walk())
    words = {it.span: it for it in found if _is_written(it) and it.span.start >= expr.span.start}
    text, start = expr.span.text, expr.span.start
    for word in sorted(words.values(), key=lambda it: -it.span.start):
        if isinstance(context.model.meanings.get(word), Fact | Constant):
            symbol = context.model.meanings[word]
            said = quoted(context, symbol) if isinstance(symbol, Fact) else fixed(symbol.value)
            text = text[: word.span.start - start] + plain(said) + text[word.span.end - start :]
    return say("(", one_line(text), ")")


def _is_written(word: ast.Word) -> bool:
    if isinstance(word, ast.OneSides):
        return bool(word.origin and word.origin.side_span)
    return ast.is_written(word)


def ending(context: Context, line: ast.Ends | ast.Part | ast.Assume | ast.Fact) -> list[Sentence]:
    if isinstance(line, ast.Fact):
        if line.formula is None:
            return []
        fact = context.model.meanings[line.name]
        if fact.type is YES_NO:
            return [sentence(quoted(context, fact), " is true if ", claim(context, line.formula))]
        return [sentence(quoted(context, fact), " is ", thing(context, line.formula))]
    test = expression(context, line.condition)
    if isinstance(line, ast.Assume):
        return [sentence("at all times, ", test)]
    if isinstance(line, ast.Part):
        lead = f"part {line.number.value}, of {plural(line.turns.value, 'turn')}, begins"
        return [sentence(f"{lead} if, as a turn of part {line.number.value - 1} ends, ", test)]
    when = "at once if " if line.keyword.text == "at once" else "at the end of a turn if "
    assert context.part
    return [sentence("the game ends ", when, test), *precedence(context.part.definition, line)]


def precedence(scenario: Definition, line: ast.Ends) -> list[Sentence]:
    """What happens if a part would begin at the check at which this line ends the game."""
    during = _only_part(line.condition)
    later = sorted(it.number.value for it in ast.only(ast.Part, scenario.body))
    rivals = [say(str(number)) for number in later if during in (None, number - 1)]
    if not rivals:
        return []
    part = say("part ", listed(rivals, "or"))
    if line.keyword.text == "at once":
        return [sentence("it ends even if ", part, " would begin then")]
    return [sentence("but if ", part, " begins as that same turn ends, play goes on")]


def _only_part(test: ast.Expr) -> int | None:
    """The part that the test confines itself to, as `part == 2 and …` does."""
    for each in operands(test, "and"):
        match each:
            case ast.Binary(
                left=ast.Word(text="part"),
                operator=ast.Keyword(text="=="),
                right=ast.Number(value=number),
            ):
                return number
    return None


def result(winner: str, tier: ast.Keyword | None) -> str:
    """A caption such as `Germany major victory` or `Draw`."""
    if winner in ("draw", "nobody"):
        return ("Draw" if winner == "draw" else "Nobody wins") + (f" ({tier.text})" if tier else "")
    return " ".join(filter(None, (side_name(winner), tier.text if tier else "", "victory")))


def victory_condition(context: Context, line: ast.VictoryLine) -> Sentence:
    if written := notes(line.body, "text"):
        return Sentence(say(context.text(" ".join(written))))
    if line.condition is None:
        return sentence("if no other line holds")
    if isinstance(line, ast.Ranked):
        teams = context.part.definition.teams if context.part else {}
        sides = [side_name(each) for each in teams.get(line.winner.text, [line.winner.text])]
        who = f"{listing(sides)} together have" if sides[1:] else f"{sides[0]} has"
        return sentence("if ", contest(context, line.origin, who))
    return sentence("if ", expression(context, line.condition))


def contest(context: Context, rule: ast.Contest, who: str) -> Phrase:
    (extreme, first), *others = ((it, f"“{context.text(label)}”") for it, label in rule.measures)
    if rule.margin:
        more = "more" if extreme == "most" else "fewer"
        rivals = "every other side" if rule.rivals[1:] else "the other side"
        lead = say("at least ", expression(context, rule.margin), f" {more} {first} than {rivals}")
    else:
        ties = ", then ".join(
            f"the side for which {label} is {each}" if each in _TRUTHS else f"the {each} {label}"
            for each, label in others
        )
        best = (
            f"{first} {extreme}, and no other side has"
            if extreme in _TRUTHS
            else f"the {extreme} {first}"
        )
        lead = say(best, f", with a tie going to {ties}" * bool(ties))
    proviso = say(grouped_expression(context, rule.condition), ", and ") if rule.condition else ()
    return say(proviso, f"{who} ", lead)


def grouped_expression(context: Context, test: ast.Expr) -> Phrase:
    words = expression(context, test)
    return say("(", words, ")") if list(operands(test, "or"))[1:] else words
