"""The random packs of one test run, each checked once."""

import os
from functools import lru_cache

from hon_dsl.build import Build
from hon_dsl.diagnostics.render import as_text
from hon_dsl.packs import load_texts

from .making.packs import random_pack
from .writing.packs import Printer

_LENGTH = int(os.environ.get("HON_INDEPENDENT", "1"))
_FIRST_SEED = int(os.environ.get("HON_FIRST_SEED", "0"))
IS_LONG = _LENGTH > 1
PACKS_COMPARED = 24


def seeds(in_ci):
    return range(_FIRST_SEED, _FIRST_SEED + in_ci * _LENGTH)


def checked(files):
    project = Build(load_texts(files))
    assert not project.has_errors, "\n".join(
        as_text(it) for it in project.diagnostics if it.is_error
    )
    return project


@lru_cache(maxsize=32)
def checked_pack(seed):
    pack = random_pack(seed)
    return pack, checked(Printer(pack).files())
