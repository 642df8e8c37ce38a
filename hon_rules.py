"""Makes `import hon_rules` load generated/ in a checkout. A wheel has the package itself."""

import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

_spec = spec_from_file_location(__name__, Path(__file__).with_name("generated") / "__init__.py")
assert _spec and _spec.loader
sys.modules[__name__] = _package = module_from_spec(_spec)
_spec.loader.exec_module(_package)
