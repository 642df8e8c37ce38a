"""The templates, and the filters that they use."""

from collections.abc import Callable
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context

from hon_dsl.diagnostics import plural
from hon_dsl.english import Phrase, side_name
from hon_dsl.model.symbols import Definition, Pack, total_price

from . import addresses, diagrams, escaping, highlighting, indexes, markup
from .addresses import href
from .escaping import Markdown, inline
from .scenarios.armies import default_in_words


def _on_this_page(function: Callable[..., str]) -> Callable[..., str]:
    """A filter that is told the address of the page."""

    @pass_context
    def on_this_page(context: Context, *values: object) -> Markdown:
        return Markdown(function(context["page"], *values))

    return on_this_page


def _listed(items: list[object]) -> Markdown:
    return Markdown(", ".join(map(inline, items)))


def _linked_paragraphs(
    page: str, text: str, mentions: Callable[..., Phrase], pack: Pack, about: Definition | None
) -> str:
    def linked(line: str) -> str:
        return markup.phrase(page, mentions(line, pack, about))

    return "\n".join(f"<p>{'<br>'.join(map(linked, it))}</p>" for it in escaping.unwrapped(text))


@cache
def environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        auto_reload=False,
        # Folding constants takes longer than it saves.
        optimized=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        # Every value is escaped unless it is `Markdown`, so a template cannot forget to.
        finalize=inline,
    )
    environment.globals["pages"] = addresses
    environment.filters |= {
        "clipped": diagrams.clipped,
        "code_block": highlighting.code_block,
        "default_in_words": default_in_words,
        "highlighted": highlighting.highlighted,
        "plural": plural,
        "search_boost": indexes.search_boost,
        "total_price": total_price,
        "tree": diagrams.tree,
        "verbatim": Markdown,
        "href": _on_this_page(lambda page, target: href(target, page)),
        "link": _on_this_page(markup.link),
        "linked_paragraphs": _on_this_page(_linked_paragraphs),
        "links": _on_this_page(markup.links),
        "name": markup.name_of,
        "phrase": _on_this_page(markup.phrase),
        "reading": markup.reading,
        "sentence": _on_this_page(markup.sentence),
        "sentences": _on_this_page(markup.sentences),
        "listed": _listed,
        "yaml_string": escaping.yaml_string,
        "yaml_title": escaping.yaml_title,
        "paragraphs": escaping.paragraphs,
        "side": side_name,
    }
    return environment


def render(template: str, **values: object) -> bytes:
    return environment().get_template(f"{template}.j2").render(values).encode()
