import pytest
from support import project, sound


@pytest.mark.parametrize(
    "formula",
    [
        'count(p in first([]) where p.name == "A")',
        "first([]).price",
        "item([], 1) + 1",
        "sum(last([[]])) + sum(last([]))",
        "sum(n for n in [])",
    ],
)
def test_nothing_can_be_taken_from_a_list_that_is_always_empty(formula):
    [found] = project(f"value v: number = {formula}").diagnostics
    assert found.message.endswith("comes from a list that is always empty.")


def test_an_empty_list_is_still_a_list():
    assert sound("value v: number = count([]) + first([] + [1])").diagnostics == []
