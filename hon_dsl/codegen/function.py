"""One generated function, as the templates take it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from hon_dsl.syntax import ast
from hon_dsl.syntax.scanner import scan

from .escaping import docstring
from .wrapping import statement


@dataclass
class Function:
    name: str = ""
    parameters: list[str] = field(default_factory=list)
    returns: str = "None"
    decorator: str = ""
    description: str = ""
    body: list[str] = field(default_factory=list)
    _depth: int = 1

    @property
    def head(self) -> list[str]:
        signature = f"def {self.name}({', '.join(self.parameters)}) -> {self.returns}:"
        lines = [
            *(statement(f"@{self.decorator}") if self.decorator else ()),
            *statement(signature),
        ]
        if self.description:
            lines.append(f"    {docstring(self.description, indent=4, keep_lines=True)}")
        return lines

    def emit(self, code: str, source: ast.Node | None = None) -> None:
        """The runtime reads the line mark back, to say where a rule failed."""
        self.body += statement(code, self._depth, f"  # line {source.span.line}" if source else "")

    def define_first(self, head: str, value: str) -> None:
        """Defines an inner function at the top, where it can see every variable of this one."""
        self.body[:0] = [*statement(f"def {head} -> Any:", 1), *statement(f"return {value}", 2), ""]

    @contextmanager
    def block(self, head: str, source: ast.Node | None = None) -> Iterator[None]:
        self.emit(f"{head}:", source)
        self._depth += 1
        length = len(self.body)
        yield
        if len(self.body) == length:
            self.emit("pass")
        self._depth -= 1


def one_line(node: ast.Node) -> str:
    """A node's source text, with its line breaks and comments gone."""
    return " ".join(_without_comments(node.span.text).split())


def heading(clause: ast.Clause | ast.Require) -> str:
    """All of a clause that comes before its steps."""
    steps = getattr(clause, "body", ())
    head = clause.span._replace(end=steps[0].span.start) if steps else clause.span
    return _without_comments(head.text).rstrip().removesuffix(":").rstrip()


def _without_comments(text: str) -> str:
    comments = [it for it in scan(text) if "COMMENT" in it.terminals] if "#" in text else []
    starts, ends = [0, *(it.end for it in comments)], [*(it.start for it in comments), len(text)]
    return "".join(text[a:b] for a, b in zip(starts, ends, strict=True))
