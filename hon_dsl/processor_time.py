"""The clock that budgets are measured on, so that a busy machine does as much as an idle one."""

import sys
import time

IN_A_BROWSER = sys.platform == "emscripten"

_BROWSER_SLOWNESS = 4


def processor_time() -> float:
    """Seconds that this thread has worked.

    A browser has only the time of day. Its seconds count for less, since it does less in one.
    """
    return time.monotonic() / _BROWSER_SLOWNESS if IN_A_BROWSER else time.thread_time()
