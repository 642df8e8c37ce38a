"""The typed, immutable syntax tree. Every node has a span."""

from .base import *  # noqa: F403
from .declarations import *  # noqa: F403
from .examples import *  # noqa: F403
from .expressions import *  # noqa: F403
from .scenarios import *  # noqa: F403
from .steps import *  # noqa: F403
