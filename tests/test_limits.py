"""Each limit of docs/limits.md that `hon check` enforces, from both sides."""

import ast

import pytest
from support import codes, project, report

from hon_dsl.codegen import python_files
from hon_dsl.compilation import Compilation
from hon_dsl.diagnostics import Source
from hon_dsl.model import budget
from hon_dsl.syntax import limits, parse

WORDS = """
kind k is unit:
  next: number = 1
value same(n: number): number = n
value holds(t: yes/no): yes/no = t
value one: number = 1
state log: number = 0
"""
LINKED_RULE = 'rule "§":\n  uses rule "¶"\n  state s: number = 1\n  value v: number = "¶".s\n'
SCENARIO = 'scenario "S":\n  sides a, b\n  turns 1\n  fact x: 0..1\n'


def errors(text):
    return [each.code.word for each in project(text).diagnostics if each.is_error]


def passes(text):
    checked = project(text)
    assert not checked.has_errors, report(checked)
    outcomes = list(checked.test())
    assert [each.failure for each in outcomes] == [None] * text.count('example "')
    return True


def nested(form, core, depth):
    before, after = form.split("@")
    return before * depth + core + after * depth


def numbered(line, count):
    return "".join(line.replace("§", str(n)).replace("¶", str(n + 1)) for n in range(count))


NUMBERS = [
    "(@)",
    "same(@)",
    "-@",
    "-(@)",
    "one * (@)",
    "if one == 1 then @ else 0",
    "if one == 0 then 0 else @",
    "(if one == 1 and not one + 0 * @ == 0 then 1 else 0)",
    "sum(@ for n in 1..1)",
    "count(n for n in 1..@)",
    "max(n for n in 1..1 if n == @)",
    "count(n in 1..1 where n > 0 and not n == 5 + one * -@)",
]


@pytest.mark.parametrize(
    ("form", "type_", "core"),
    [
        *((each, "number", "one") for each in NUMBERS),
        *((each, "yes/no", "one == 1") for each in ("not @", "not (@)", "holds(yes and @ or no)")),
    ],
)
def test_an_expression_runs_50_deep_and_no_deeper(form, type_, core):
    def text(depth):
        wanted = "1" if type_ == "number" else "yes"
        value = f"value v: {type_} = {nested(form, core, depth)}"
        return f'{WORDS}{value}\nexample "e":\n  then v == {wanted}\n'

    assert passes(text(50))
    assert errors(text(51)) == ["limit"]


@pytest.mark.parametrize("form", ["[@]", "[@ for n in 1..1]"])
def test_lists_and_their_types_run_50_deep_and_no_deeper(form):
    def text(types, lists):
        value = f"value v: {'list of ' * types}number = {nested(form, '1', lists)}"
        return f'{value}\nexample "e":\n  then count(v) == 1 and v == v\n'

    assert passes(text(50, 50))
    assert errors(text(51, 50)) == errors(text(50, 51)) == ["limit"]


@pytest.mark.parametrize("form", ["any(@ for n in 1..1)", "[@ for n in 1..1] == [yes]"])
def test_generators_nest_only_a_few_deep_since_newer_pythons_double_their_work_at_each(form):
    def depth(node):
        below = max(map(depth, ast.iter_child_nodes(node)), default=0)
        return below + isinstance(node, ast.GeneratorExp)

    text = f'value v: yes/no = {nested(form, "yes", 20)}\nexample "e":\n  then v\n'
    assert max(depth(ast.parse(it)) for it in python_files(project(text).model).values()) == 4
    assert passes(text)


def test_a_formula_on_facts_is_proved_50_deep():
    table = f"  victory:\n    a if {nested('not (x >= 0 and @)', 'x == 1', 50)}\n"
    assert codes(SCENARIO + table) == ["victory-gap"]
    example = '  example "e":\n    given x = 1\n    then a wins\n'
    assert passes(f"{SCENARIO}{table}    b otherwise\n{example}")


@pytest.mark.parametrize("head", ["for each n§ in 1..1:", "repeat 1 times:", "if log == 0:"])
def test_blocks_run_12_deep_and_no_deeper(head):
    """Inside an action with all the parameters it may have, and around the deepest expression."""

    def text(depth):
        parameters = ", ".join(f"p{n}: number in 1..1" for n in range(12))
        choices = [f"choose c§{each}: number in [1] at random" for each in "abcd"]
        blocks = "".join(
            "  " * level + line.replace("§", str(level)) + "\n"
            for level in range(2, depth)
            for line in (*choices, head)
        )
        loops = numbered(" for m§ in 1..1", 12)
        amount = f"sum({nested('sum(@ for n in 1..1)', 'm0', 49)}{loops})"
        return (
            f'{WORDS}ability "A":\n  action go({parameters}):\n{blocks}'
            f"{'  ' * depth}repeat 1 times: add {amount} to log\n"
            f'example "e":\n  given u: unit, side us, with "A"\n'
            f"  when u does go({', '.join('1' * 12)})\n  then log == 1\n"
        )

    assert passes(text(12))
    assert set(errors(text(13))) == {"limit"}


BOUNDARIES = {
    "word": (200, lambda n: f"let {'a' * n} = 1"),
    "qualified word": (200, lambda n: f'let {"a" * 200} = 1\nlet b = "Test".{"a" * n}'),
    "quoted name": (200, lambda n: f'card "{"a" * n}"'),
    "number": (10**9, lambda n: f"let a = {n}"),
    "negative number": (10**9, lambda n: f"let a = -{n}"),
    "constant": (10**9, lambda n: f"let a = {n - 1} + 1"),
    "count": (10**9, lambda n: f'ability "A"\nevent e(u: unit):\n  grant "A" 𝐱{n} to u'),
    "constant list": (1000, lambda n: f"let a = 1..{n}"),
    "list by list": (50, lambda n: "event e:\n  let a0 = 1\n" + numbered("  let a¶ = [a§]\n", n)),
    "parameters": (100, lambda n: f"event e(z: side{numbered(', p§: side', n - 1)})"),
    "attributes": (300, lambda n: "kind k:\n" + numbered("  a§: number\n", n)),
    "kinds": (25, lambda n: "kind k0\n" + numbered("kind k¶ is k§\n", n - 1)),
}


@pytest.mark.parametrize("name", BOUNDARIES)
def test_the_most_is_allowed_and_one_more_is_not(name):
    most, text = BOUNDARIES[name]
    assert passes(text(most))
    assert errors(text(most + 1)) == ["limit"]


def test_a_file_may_have_one_megabyte(tmp_path):
    path = tmp_path / "large.hon"
    for size, expected in ((1_000_000, []), (1_000_001, ["limit"])):
        path.write_bytes(b'pack "Large"\n#'.ljust(size, b"x"))
        assert [each.code.word for each in Compilation.of(path).diagnostics] == expected


@pytest.mark.parametrize(
    "test",
    [
        "0« + one» == #",
        "1« * one» == 1",
        "one > 0« and one > 0»",
        "u is tile« or u is tile» or yes",
        "count([one]« + [one]») == # + 1",
        "count([one«, one»]) == # + 1",
        "max(0«, one») == 1",
    ],
)
def test_a_long_flat_expression_runs_or_gets_a_limit(test):
    def text(count):
        before, repeated, after = test.replace("#", str(count)).replace("»", "«").split("«")
        return f'{WORDS}example "e":\n  given u: piece\n  then {before}{repeated * count}{after}\n'

    assert passes(text(400))
    assert errors(text(500)) == ([] if "," in test else ["limit"])


@pytest.mark.parametrize(
    "text",
    [
        numbered("let a§ = a¶\n", 400) + 'let a400 = 7\nexample "e":\n  then a0 == 7',
        numbered(LINKED_RULE, 350)
        + 'rule "350":\n  state s: number = 7\nexample "e":\n  uses rule "0"\n  then "349".v == 7',
        SCENARIO + numbered("  fact f§: 0..1 = f¶\n", 400) + "  fact f400: 0..1 = x\n  victory:\n"
        '    a if f0 == 1\n    b otherwise\n  example "e":\n    given x = 1\n    then a wins',
        "state n: number = 0\nevent e:\n  if n == 0:\n"
        + numbered("    choose c§: number in [7] at random\n", 120)
        + '    set n to c119\nexample "e":\n  when e()\n  then n == 7',
        "state n: number = 399\nevent e:\n  if n < 0: e()\n"
        + numbered("  else if n == §: set n to ¶\n", 400)
        + 'example "e":\n  when e()\n  then n == 400',
        "event e(p: piece):\n" + numbered("  let a§ = p\n  only if a§ is terrain\n", 600)
        + "  set a0.width to a599.width",
    ],
    ids=["constants", "rules", "facts", "choices", "else if", "lets"],
)  # fmt: skip
def test_a_long_chain_runs(text):
    assert passes(text)


def test_the_rest_of_a_file_with_too_many_mistakes_is_not_read():
    assert codes("?\n" * 200) == ["syntax"] * 200
    assert codes("?\n" * 300 + "let a = 1") == ["syntax"] * 200 + ["limit"]


def test_a_file_has_only_so_many_words(monkeypatch):
    def mistakes(text):
        file, found = parse(Source("", "", f'pack "P"\n{text}'))
        assert file.declarations[0].name.text == "P"
        return [each.code.word for each in found]

    monkeypatch.setattr(limits, "LEXEMES", 13)
    assert mistakes("let a = 1\nlet b = 1\n") == []
    assert mistakes("let a = 1\nlet b = -1\n") == ["limit"]


@pytest.mark.parametrize(
    ("limit", "line"), [("MOST_ERRORS", "let a§ = b\n"), ("MOST_THINGS", "let a§ = [1]\n")]
)
def test_a_file_that_asks_too_much_hides_nothing_in_the_others(monkeypatch, limit, line):
    monkeypatch.setattr(budget, limit, 5)

    def found(count):
        files = {"p/pack.hon": 'pack "P"\n' + numbered(line, count), "p/x.hon": "let c = 1 + no"}
        return [each.code.word for each in project(**files).diagnostics]

    assert "limit" not in found(5)
    assert found(9) == [*found(5)[:-1], "limit", "type-mismatch"]


def test_arithmetic_that_z3_cannot_be_stopped_in_is_left_unproved(monkeypatch):
    monkeypatch.setattr("hon_dsl.checks.logic.solver._SECONDS_A_FILE", {"endings": 0.3})
    squares = "  fact f0: 3..3\n"
    squares += numbered("  fact f¶: 0..9 = f§ * f§\n", 60)
    assert "victory-unproved" in codes(f"{SCENARIO}{squares}  victory:\n    a if f60 > x\n")


def test_products_are_still_proved():
    table = "  fact y: 0..9\n  victory:\n    a if y*y*y*y*y*y*y != 2187 * x\n    b if x + y == 0"
    [gap] = project(SCENARIO + table).diagnostics
    assert dict(gap.witness) == {"turn": 1, "x": 1, "y": 3}


def test_only_so_many_warnings_of_one_code_are_listed():
    table = "  victory:\n    a if x == 0\n    b otherwise\n"
    found = project(SCENARIO + numbered("  fact f§: yes/no\n", 1002) + table).diagnostics
    assert [each.code.word for each in found] == ["unused-fact"] * 1000
    assert found[-1].help.endswith("This file has 2 more like this.")


def test_a_guard_that_would_triple_at_each_level_is_given_up_on(monkeypatch):
    monkeypatch.setattr("hon_dsl.checks.logic.solver._SECONDS_A_FILE", {"guards": 0.05})
    guard = nested("f(@) in [a, b, a]", "turn > 1", 45)
    words = "terms t: a, b\nvalue f(x: yes/no): t = a\n"
    assert codes(f"{words}event e:\n  only if {guard}") == []
