"""z3 as a program of its own, which ends itself when a script outlasts its time.

It reads a line of JSON for each script, and writes one with the answer, any error, and the
time taken.
"""

import builtins
import json
import os
import sys
import threading
import time
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

OUT_OF_TIME = 75
"""The exit status with which it ends itself."""
_MOST_MEGABYTES = 800


def import_z3() -> Any:
    """Left to itself, z3 would load its library from the current folder, which may be a pack."""
    spec = None if "z3" in sys.modules else find_spec("z3")
    if spec and spec.origin:
        home = Path(spec.origin).parent
        vars(builtins)["Z3_LIB_DIRS"] = [str(home / "lib"), str(home), str(Path(sys.prefix, "lib"))]
    try:
        return import_module("z3")
    finally:
        vars(builtins).pop("Z3_LIB_DIRS", None)


def main() -> None:
    z3 = import_z3()
    z3.set_param("memory_max_size", _MOST_MEGABYTES)
    context, deadline = z3.Context(), float("inf")

    def watch() -> None:
        while time.process_time() < deadline:
            time.sleep(0.05)
        os._exit(OUT_OF_TIME)

    threading.Thread(target=watch, daemon=True).start()
    for line in sys.stdin:
        script, seconds = json.loads(line)
        started = time.process_time()
        deadline = started + seconds
        try:
            answer, complaint = z3.Z3_eval_smtlib2_string(context.ref(), script), ""
        except z3.Z3Exception as error:
            answer, complaint = "", str(error)
        deadline = float("inf")
        print(json.dumps([answer, complaint, time.process_time() - started]), flush=True)


if __name__ == "__main__":
    main()
