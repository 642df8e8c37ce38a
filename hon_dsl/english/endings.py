"""How a scenario ends, and who wins."""

from hon_dsl.diagnostics import plural
from hon_dsl.diagnostics.wording import one_line
from hon_dsl.model.symbols import notes
from hon_dsl.model.types import YES_NO
from hon_dsl.syntax import ast

from .conditions import claim
from .context import Context, NotSimpleError
from .names import side_name
from .phrases import Phrase, Sentence, say, sentence
from .readings import quoted
from .things import thing


def expression(context: Context, expr: ast.Expr) -> Phrase:
    """A test or a formula in words, however long, or else its code in quotes."""
    try:
        return (claim if context.model.types[expr] is YES_NO else thing)(context, expr)
    except NotSimpleError:
        return say(f"“{one_line(expr.span.text)}”")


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
    return [sentence("the game ends ", when, test)]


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
    return sentence("if ", expression(context, line.condition))
