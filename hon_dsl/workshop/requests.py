"""The one door through which the page asks for anything."""

import json
from collections.abc import Callable, Sequence
from importlib import import_module
from traceback import format_exception
from typing import Any

from hon_dsl.editor.rename import RefusedError
from hon_dsl.packs import keep_parses
from hon_dsl.packs.search_path import MOST_FILES

# A module is imported when it is first needed, so that the first proof waits for no other.
_MODULES = {
    "checking": ("read", "prove", "sheet"),
    "changing": ("edit", "fix", "tidy"),
    "asking": ("hover", "complete", "document", "explain"),
    "running": ("examples", "odds"),
    "playtesting": ("start_playtest", "play_on", "playtest_report"),
    "archives": ("receive", "report", "report_stopped", "summarise", "texts_of"),
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}

keep_parses(MOST_FILES)


def answer(request: str, attachments: Sequence[bytes] = ()) -> str:
    """Answers `[name, arguments]` with a `result`, a `refusal` for the author, or a `fault`."""
    name, arguments = json.loads(request)
    handler: Callable[..., Any] = getattr(import_module(f".{_HOMES[name]}", __package__), name)
    try:
        return json.dumps({"result": handler(*map(bytes, attachments), **arguments)})
    except RefusedError as refusal:
        return json.dumps({"refusal": str(refusal)})
    except (MemoryError, RecursionError):
        return json.dumps({"refusal": "This is too large or too deep for a browser. Split it."})
    except Exception as error:
        return json.dumps({"fault": "".join(format_exception(error))})
