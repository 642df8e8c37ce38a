"""One site built again and again, with mkdocs given only the pages that have changed."""

import json
from collections.abc import Collection, Mapping

from .addresses import built
from .building import html_files

_SEARCH_INDEX = "search/search_index.json"
_SEARCH_SCRIPT = "search/search_index.js"


class Rebuilder:
    def __init__(self) -> None:
        self._project: Mapping[str, bytes] = {}
        self._html: Mapping[str, bytes] = {}

    def html_files(self, project: Mapping[str, bytes]) -> dict[str, bytes]:
        """What `html_files` would give, but for the order of the search index."""
        unchanged = self._unchanged_pages(project)
        html = html_files(project, unchanged) | {name: self._html[name] for name in unchanged}
        if unchanged:
            index = _merged(html[_SEARCH_INDEX], self._html[_SEARCH_INDEX], unchanged)
            html[_SEARCH_SCRIPT] = html[_SEARCH_SCRIPT].replace(html[_SEARCH_INDEX], index)
            html[_SEARCH_INDEX] = index
        self._project, self._html = project, html
        return html

    def _unchanged_pages(self, project: Mapping[str, bytes]) -> set[str]:
        same = {name for name, data in project.items() if self._project.get(name) == data}
        # The menu and the settings are on every page.
        if not all(name in same or name.startswith("docs/") for name in project):
            return set()
        return {built(name.removeprefix("docs/")) for name in same if name.endswith(".md")}


def _merged(new_index: bytes, old_index: bytes, unchanged: Collection[str]) -> bytes:
    index, old = json.loads(new_index), json.loads(old_index)["docs"]
    index["docs"] += [each for each in old if each["location"].partition("#")[0] in unchanged]
    return json.dumps(index, separators=(",", ":")).encode()
