"""The files that mutants start from."""

import re
import textwrap
from functools import cache

from hon_dsl.checks import all_codes
from support import MILL_ROAD, ROOT

from .promises import NEEDS_CORE

_HEADER = 'pack "Test"\n'


def _read(*patterns):
    paths = sorted(path for each in patterns for path in ROOT.glob(each))
    return [path.read_text(encoding="utf-8") for path in paths]


@cache
def sound():
    """These need no other pack, and nearly all have no error."""
    mill_road = re.sub(
        r'  requires .*\n|.*"(Camo|Grenade|Weak).*\n', "", MILL_ROAD.read_text("utf-8")
    )
    explained = (text for code in all_codes().values() for text in (code.bad, code.good) if text)
    packs = [*_read("tests/examples/good/*.hon", "tests/support/skirmish.hon"), mill_road]
    return packs * 6 + [
        text if 'pack "' in text else _HEADER + text for text in map(textwrap.dedent, explained)
    ]


@cache
def unsound():
    return _read("tests/model/bad/*.hon")


@cache
def bundled():
    """Each file of the bundled rules, as a pack that requires Core."""
    texts = (it for it in _read("rules/*/*.hon") if not re.search('(?m)^pack "', it))
    return [f'pack "Test":\n  {NEEDS_CORE}\n{text}' for text in texts]
