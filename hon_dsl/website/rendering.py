"""The templates, and the filters that they use."""

from collections.abc import Callable
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context

from hon_dsl.syntax import ast

from . import escaping, markup
from .addresses import address, href
from .escaping import Markdown, inline


def _on_this_page(function: Callable[..., str]) -> Callable[..., str]:
    """A filter that is told the address of the page."""

    @pass_context
    def on_this_page(context: Context, *values: object) -> Markdown:
        return Markdown(function(context["page"], *values))

    return on_this_page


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
        "href": _on_this_page(lambda page, target: href(target, page)),
        "link": _on_this_page(markup.link),
        "phrase": _on_this_page(markup.phrase),
        "sentence": _on_this_page(markup.sentence),
        "sentences": _on_this_page(markup.sentences),
        "listed": _listed,
        "yaml_title": escaping.yaml_title,
        "paragraphs": escaping.paragraphs,
        "side": _side,
    }
    return environment


def render(template: str, **values: object) -> bytes:
    return _environment().get_template(f"{template}.j2").render(values).encode()
