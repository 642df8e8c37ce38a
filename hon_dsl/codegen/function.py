"""One generated function, as the templates take it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from hon_dsl.syntax import ast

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
        return (
            [*lines, f"    {docstring(self.description, indent=4)}"] if self.description else lines
        )

    def emit(self, code: str, source: ast.Node | None = None) -> None:
        """The runtime reads the line mark back, to say where a rule failed."""
        self.body += statement(code, self._depth, f"  # line {source.span.line}" if source else "")

    def define_first(self, head: str, value: str) -> None:
        """An inner function, which sees every variable of this one."""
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
    from_lines = (
        line.partition(" #")[0] if '"' not in line else line for line in node.span.text.split("\n")
    )
    return " ".join(" ".join(from_lines).split())
