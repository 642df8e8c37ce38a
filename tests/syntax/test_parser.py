import dataclasses
import logging
import re

import lark
import pytest
from support import MILL_ROAD, codes

from hon_dsl.diagnostics import Source
from hon_dsl.syntax import ast, parse
from hon_dsl.syntax.grammar import load_lark

SAMPLE = MILL_ROAD.read_text(encoding="utf-8")


def tree(text):
    file, mistakes = parse(Source("a.hon", "a.hon", text))
    assert not mistakes, mistakes[0].message
    return file


def shape(text):
    return [
        (
            type(node).__name__,
            getattr(node, "value", None) if isinstance(node, ast.Number) else None,
            getattr(node, "text", None) if isinstance(node, ast.Word | ast.String) else None,
        )
        for node in tree(text).walk()
        if not isinstance(node, ast.Comment)
    ]


def test_the_grammar_is_lalr_with_no_conflict(caplog):
    with caplog.at_level(logging.DEBUG, lark.logger.name):
        load_lark(debug=True)
    assert [each.message for each in caplog.records if "conflict" in each.message] == []


def test_every_node_is_immutable_and_lies_within_its_parent():
    for node in tree(SAMPLE).walk():
        assert node.span.text.strip()
        for child in node.children():
            assert node.span.start <= child.span.start < child.span.end <= node.span.end
        with pytest.raises(dataclasses.FrozenInstanceError):
            node.span = None


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.rstrip(),
        lambda text: text + "# The end.",
        lambda text: text.replace("  ", "\t"),
        lambda text: text.replace("  ", "     "),
        lambda text: text.replace("\n\n", "\n   \n"),
        lambda text: text.replace(":\n", " :  # why\n"),
        lambda text: text.replace("victory", "Victory").replace(" us ", " US "),
        lambda text: text.replace('"Weak Point", ', '"Weak Point",\n      '),
        lambda text: text.replace("crossed + lost", "(crossed\n + lost\n)"),
        lambda text: re.sub('"(.*?)"', r"“\1”", text),
        lambda text: re.sub('"([^"\n]+)"', r"„\1“", text),
        lambda text: re.sub('"([^"\n]+)"', r"«\1»", text),
        lambda text: re.sub('"(.*?)"', r"”\1”", text),
        lambda text: re.sub('"(.*?)"', r'“\1"', text),
        lambda text: text.replace(">=", "≥").replace("<=", "≤").replace("..", "…"),
        lambda text: re.sub(" x([0-9])", r" ×\1", text),
        lambda text: re.sub(" x([0-9])", r" x \1", text),
        lambda text: text.replace("  ", "\u00a0\u00a0").replace(" >= ", "\u202f>=\u00a0"),
        lambda text: text.replace("\n  turns", "\n\u200b  tu\u00adrns\ufeff"),
    ],
)
def test_layout_does_not_change_the_tree(retype):
    assert retype(SAMPLE) != SAMPLE
    assert shape(retype(SAMPLE)) == shape(SAMPLE)


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (r'"Arthur \"Dutch\" Schultz"', 'Arthur "Dutch" Schultz'),
        (r'"C:\Users\\"', "C:\\Users\\"),
        ('"# no comment"', "# no comment"),
        ('""', ""),
        ("“”", ""),
        ('"He said “go” ≥ twice – fast"', "He said “go” ≥ twice – fast"),
        ("“Arthur “Dutch” Schultz”", "Arthur “Dutch” Schultz"),
        ('“The 2" mortar”', 'The 2" mortar'),
        (r"“Arthur \“Dutch\” Schultz”", "Arthur “Dutch” Schultz"),
        ("“””\n    One “two”\n    ”””", "One “two”"),
        ('"""\n    One\n      "two"\n    """', 'One\n  "two"'),
        ('"""Ends in a "quote""""', 'Ends in a "quote"'),
    ],
)
def test_text_is_kept_as_typed(written, text):
    [note] = tree(f'card "A":\n  text {written}\n').declarations[0].body
    assert note.texts[0].text == text


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("a ≠ 2 × b – 1 — −3 ÷ c", "a != 2 * b - 1 - -3 / c"),
        ("(a) ×2 + f(b) × 3", "(a) * 2 + f(b) * 3"),
        ("e\u0301te\u0301 =\u0338 1", "été != 1"),
        ("“Core”.movement(u)", '"Core".movement(u)'),
    ],
)
def test_lookalikes_read_as_the_marks_that_they_resemble(typed, plain):
    def read(text):
        return [
            (type(it), getattr(it, "text", None), getattr(it, "qualifier", None))
            for it in tree(f"let x = {text}").walk()
        ]

    assert read(typed) == read(plain)


def test_a_keyword_needs_a_word_boundary():
    assert codes("let order = 1\nlet a = 2 order") == ["syntax"]


@pytest.mark.parametrize(
    "text",
    [
        "let a = " + "(" * 51 + "1" + ")" * 51,
        "let a = " + " + ".join(["1"] * 5000),
        "let a = " + "not " * 5000 + "yes",
        "let a = 1000000001",
        "let a = " + "9" * 5000,
        "let a = 1000000 * 1000000",
        f"let {'a' * 201} = 1",
        f'card "{"a" * 201}"',
        "event e:\n" + "".join(f"{' ' * n}if yes:\n" for n in range(1, 14)) + " " * 14 + "e()",
    ],
    ids=range(9),
)
def test_what_is_too_large_gets_one_limit_error(text):
    assert codes(text) == ["limit"]
