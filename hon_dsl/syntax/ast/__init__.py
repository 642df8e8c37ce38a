"""The typed, immutable syntax tree. Every node has a span.

Each group of nodes is a union, such as `Step` or `Expr`. A stage matches on a union and ends in
`assert_never`, so mypy names every stage that lacks a case for a new node.
"""

from .base import *  # noqa: F403
from .cardboard import *  # noqa: F403
from .catalogue import *  # noqa: F403
from .clauses import *  # noqa: F403
from .declarations import *  # noqa: F403
from .examples import *  # noqa: F403
from .expressions import *  # noqa: F403
from .notes import *  # noqa: F403
from .scenarios import *  # noqa: F403
from .shorthand import *  # noqa: F403
from .steps import *  # noqa: F403
