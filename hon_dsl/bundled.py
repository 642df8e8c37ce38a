"""This release: its number, and where its grammar, packs and manual are."""

from pathlib import Path

RELEASE = "0.2.0"

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries them inside the package; an editable install finds them in the checkout.
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

GRAMMAR = _ROOT / "grammar" / "hon.lark"
RULES = _ROOT / "rules"
DOCS = _ROOT / "docs"
SAMPLES = DOCS / "samples"
