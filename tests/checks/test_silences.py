import pytest
from support import codes

WHY = "# hon: silence duplicate-entry because the book has it twice"


def twice(above="", beside=""):
    lines = [
        'card "A"',
        'rule "R":',
        "  setup:",
        above,
        f'    remove "A", "A" from both decks {beside}',
    ]
    return codes("\n".join(lines))


def test_a_silence_covers_its_own_line_or_the_next():
    assert twice() == ["duplicate-entry"]
    assert twice(beside=WHY) == []
    assert twice(above=f"{WHY}\n\n# Another comment.") == []
    assert twice(beside="#HON : Silence Duplicate–Entry Because so") == []


@pytest.mark.parametrize(
    "comment",
    [
        "# hon: silence duplicate-entry",
        "# hon: silence duplicate-entry because ",
        "# hon: silence duplicat-entry because so",
        "# hon: silence duplicate-entry, syntax because so",
        "# hon: silence needless-silence because so",
        "# hon: ignore",
    ],
)
def test_a_bad_silence_silences_nothing(comment):
    assert twice(beside=comment) == ["duplicate-entry", "bad-silence"]


def test_a_silence_is_for_one_code_on_one_line():
    other = "# hon: silence points-mismatch because so"
    assert twice(beside=other) == ["duplicate-entry", "needless-silence"]
    assert twice(beside=f"\n{WHY}") == ["duplicate-entry", "needless-silence"]


def test_an_error_cannot_be_silenced():
    assert codes("let a = b  # hon: silence unknown-name because so") == [
        "unknown-name",
        "bad-silence",
    ]


def test_a_silence_is_not_called_needless_while_an_error_may_hide_its_warning():
    assert (
        codes(f'rule "R":\n  setup:\n    remove "B", "B" from both decks {WHY}')
        == ["unknown-name"] * 2
    )


def test_text_is_not_a_silence():
    assert codes(f'card "A":\n  text "{WHY}"') == []
