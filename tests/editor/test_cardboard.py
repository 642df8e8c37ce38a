"""Completion and hovers for declared counters and faces."""

import pytest
from support.editor import SAMPLE

BOX = 'counter "Rangers": soldier\nface "C1-B":\n  terrain "Weir" on (1, 1)\n'


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ('  army germany:\n    unit "‸"\n' + BOX, '"Rangers"'),
        (BOX + 'counter "Elite": "‸"\n', '"Rangers"'),
        (BOX + 'face "C9-A"\nscenario "B":\n  sides a, b\n  map:\n    row "‸"\n', '"C9-A"'),
        (BOX + "  ‸ on (2, 2)\n", "terrain"),
    ],
)
async def test_what_is_offered(edit, more, expected):
    assert expected in await edit(SAMPLE + more).completions()


async def test_a_hover_shows_the_face_and_the_counter(edit):
    file = edit(SAMPLE + '  army germany:\n    unit "Rangers"\n' + BOX)
    assert 'terrain "Weir" on (1, 1)' in await file.at('on "C‸1-B"').hover()
    assert 'counter "Rangers": soldier' in await file.at('unit "R‸angers"').hover()
