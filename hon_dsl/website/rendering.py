"""The templates, and the filters that they use."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context

from hon_dsl.model.symbols import Definition, Pack
from hon_dsl.syntax import ast

from . import escaping
from .addresses import address, relative
from .escaping import Markdown, inline


@pass_context
def _link(context: Context, item: Pack | Definition, text: str | None = None) -> Markdown:
    shown = inline(item.name if text is None else text)
    return Markdown(f"[{shown}]({relative(address(item), context['page'])})")


def _listed(items: list[object]) -> Markdown:
    return Markdown(", ".join(map(inline, items)))


def _formula(expression: ast.Expr) -> Markdown:
    return escaping.code(expression.span.text)


def _side(word: str) -> str:
    """A side or a result as a heading would have it. Two letters are taken for initials."""
    return word.upper() if len(word) <= 2 else word.replace("_", " ").title()


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        # Every value is escaped unless it is `Markdown`, so a template cannot forget to.
        finalize=inline,
    )
    environment.filters |= {
        "address": lambda item: Markdown(address(item)),
        "code": escaping.code,
        "code_block": escaping.code_block,
        "formula": _formula,
        "link": _link,
        "listed": _listed,
        "yaml_title": escaping.yaml_title,
        "paragraphs": escaping.paragraphs,
        "side": _side,
    }
    return environment


def render(template: str, **values: object) -> bytes:
    return _environment().get_template(f"{template}.j2").render(values).encode()
