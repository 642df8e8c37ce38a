"""The samples are short, sound and offered."""

import pytest
from support.files import hon

from hon_dsl import bundled
from hon_dsl.workshop.starts import starts

MOST_LINES = {"three-farms": 16, "the-ford": 12, "ladder": 35, "training-ground": 35}


def lines_of_rules(text):
    """It leaves out blank lines, comments, texts, maps, armies and examples."""
    skipped_below = None
    for line in filter(str.strip, text.splitlines()):
        indent = len(line) - len(line.lstrip())
        if skipped_below is None or indent <= skipped_below:
            is_skipped = line.split()[0] in ("#", "text", "map:", "army", "example")
            skipped_below = indent if is_skipped else None
            yield from [line] * (not is_skipped)


@pytest.mark.parametrize("name", MOST_LINES)
def test_a_sample_is_short_and_starts_a_pack_that_passes(name, tmp_path):
    text = (bundled.SAMPLES / f"{name}.hon").read_text(encoding="utf-8")
    assert 5 < len(list(lines_of_rules(text))) <= MOST_LINES[name]
    assert hon("new", str(tmp_path / "mine"), "--from", name).exit_code == 0
    for command in (["test", "--strict"], ["fmt", "--check"]):
        assert hon(*command, str(tmp_path / "mine")).exit_code == 0
    assert any(each["files"]["scenario.hon"] == text for each in starts())
