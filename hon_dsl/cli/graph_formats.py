"""The formats of `hon graph`. A name appears only as an escaped label, never as an identifier."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from hon_dsl.diagnostics.escaping import json_text, printable

if TYPE_CHECKING:
    from hon_dsl.model.outline import Node, Outline

_IN_DOT = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def as_dot(outline: "Outline") -> str:
    lines = ["digraph rules {", "  rankdir=LR;", "  node [shape=box];"]
    for number, (pack, nodes) in enumerate(_by_pack(outline)):
        lines += [f"  subgraph cluster_{number} {{", f'    label="{_dot_text(pack)}";']
        for place, node in nodes:
            style = "" if node.given else ", style=dashed"
            lines.append(f'    n{place} [label="{node.kind}\\n{_dot_text(node.name)}"{style}];')
        lines.append("  }")
    lines += (f'  n{a} -> n{b} [label="{", ".join(why)}"];' for a, b, why in outline.edges)
    return "\n".join([*lines, "}"])


def _dot_text(text: str) -> str:
    return printable(text).translate(_IN_DOT)


def as_mermaid(outline: "Outline") -> str:
    lines = ["flowchart LR", "  classDef required stroke-dasharray: 4 4"]
    for number, (pack, nodes) in enumerate(_by_pack(outline)):
        lines.append(f'  subgraph p{number} ["{_mermaid_text(pack)}"]')
        for place, node in nodes:
            style = "" if node.given else ":::required"
            lines.append(f'    n{place}["{node.kind}<br>{_mermaid_text(node.name)}"]{style}')
        lines.append("  end")
    lines += (f'  n{a} -->|"{", ".join(why)}"| n{b}' for a, b, why in outline.edges)
    return "\n".join(lines)


def _mermaid_text(text: str) -> str:
    """Escapes a label. Mermaid reads HTML, Markdown, icons and, in any line, `direction TB`."""
    unsafe = r"[^\w ]|_|(?<=direction) "
    return re.sub(unsafe, lambda it: f"#{ord(it[0])};", printable(text)).strip() or "#32;"


def as_json(outline: "Outline") -> str:
    nodes = [
        {
            "id": f"n{place}",
            "kind": node.kind,
            "name": node.name,
            "pack": node.pack,
            "given": node.given,
            "file": node.span.source.path if node.span else None,
            "line": node.span.line if node.span else None,
        }
        for place, node in enumerate(outline.nodes)
    ]
    edges = [{"from": f"n{a}", "to": f"n{b}", "reasons": why} for a, b, why in outline.edges]
    return json_text({"nodes": nodes, "edges": edges})


def _by_pack(outline: "Outline") -> Iterator[tuple[str, Iterator[tuple[int, "Node"]]]]:
    return groupby(enumerate(outline.nodes), key=lambda each: each[1].pack)


DRAWERS = {"dot": as_dot, "mermaid": as_mermaid, "json": as_json}
