"""What the browser is shown: the last good site, and how the latest save fared."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import NamedTuple

from .sheets import Sheet, renames

OWN = "/_hon/"

_SCRIPT = Path(__file__).with_name("overlay.js")
# Not `mimetypes`, which on Windows believes whatever the registry says.
_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "json": "application/json",
    "svg": "image/svg+xml",
    "png": "image/png",
    "xml": "application/xml",
}
_PAGE = """<!doctype html><html lang="en"><head><meta charset="utf-8"><title>hon serve</title>
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,"></head>
<body style="font: 1.1rem system-ui, sans-serif; margin: 2rem"><p>{}</p></body></html>"""
_NO_SITE = _PAGE.format("There is no site yet. It will appear here once the mistakes are mended.")
_NOT_YET = "This page will appear once the site is built."
_NO_PAGE = _PAGE.format(
    'There is no such page. Was it renamed? <a href="/">Go to the home page</a>.'
)


class Response(NamedTuple):
    status: int
    content_type: str
    body: bytes
    location: str = ""


@dataclass(frozen=True)
class Snapshot:
    """What the server shows. It never changes, so no request sees half of an update."""

    site: Mapping[str, bytes] = field(default_factory=dict)
    sheets: Mapping[str, Sheet] = field(default_factory=dict)
    """The pages of the author's scenarios, which may be newer than the site."""
    moved: Mapping[str, str] = field(default_factory=dict)
    """Where each renamed scenario's page is now."""
    is_building: bool = False
    has_failed: bool = False
    summary: str = ""
    reports: tuple[str, ...] = ()
    site_trouble: str = ""
    """Why the rest of the site could not follow the sheets."""

    def with_sheets(self, sheets: Mapping[str, Sheet]) -> "Snapshot":
        latest = renames(self.sheets, sheets)
        moved = {old: latest.get(new, new) for old, new in self.moved.items()} | latest
        moved = {old: new for old, new in moved.items() if old not in sheets and new in sheets}
        return replace(self, sheets=sheets, moved=moved)

    def with_site(self, site: Mapping[str, bytes], *, is_latest: bool = True) -> "Snapshot":
        """A site from an earlier save leaves the sheets as they are."""
        sheets = {
            page: sheet._replace(html=site[page]) if is_latest and page in site else sheet
            for page, sheet in self.sheets.items()
        }
        return replace(self, site=site, sheets=sheets, site_trouble="")

    def response(self, path: str) -> Response:
        if path.startswith(f"{OWN}status"):
            status = self._status(self._file(path.removeprefix(f"{OWN}status")))
            return Response(200, _TYPES["json"], status.encode())
        if path == f"{OWN}overlay.js":
            return Response(200, _TYPES["js"], _SCRIPT.read_bytes())
        file = self._file(path)
        is_page = file.content_type == _TYPES["html"]
        return file._replace(body=self._with_overlay(file)) if is_page else file

    def _file(self, path: str) -> Response:
        name = path.removeprefix("/") + "index.html" * path.endswith("/")
        if name in self.moved:
            return Response(302, "text/plain", b"", f"/{self.moved[name]}")
        if name in self.sheets:
            return Response(200, _TYPES["html"], self.sheets[name].html)
        if name not in self.site:
            return Response(200 if name == "index.html" else 404, _TYPES["html"], self._apology())
        content_type = _TYPES.get(name.rpartition(".")[2], "application/octet-stream")
        return Response(200, content_type, self.site[name])

    def _apology(self) -> bytes:
        if self.site:
            return _NO_PAGE.encode()
        if not (self.is_building or self.sheets):
            return _NO_SITE.encode()
        sheets = self.sheets.items()
        links = (f'<br><a href="/{escape(page)}">{escape(it.name)}</a>' for page, it in sheets)
        return _PAGE.format(_NOT_YET + "".join(links)).encode()

    @cached_property
    def _styles(self) -> bytes:
        return sha256(b"".join(self.site[it] for it in self.site if it.endswith(".css"))).digest()

    def _status(self, page: Response) -> str:
        """The page reloads when `edition` changes, which it does only if the page would differ."""
        summary = "The rest of the site could not be built." if self.site_trouble else self.summary
        return json.dumps(
            {
                "edition": sha256(self._styles + page.body).hexdigest(),
                "building": self.is_building,
                "failed": self.has_failed or bool(self.site_trouble),
                "summary": self.summary if self.has_failed else summary,
                "reports": [*self.reports, *filter(None, [self.site_trouble])],
            }
        )

    def _with_overlay(self, page: Response) -> bytes:
        status = escape(self._status(page))
        script = f'<script src="{OWN}overlay.js" data-status="{status}"></script>'.encode()
        before, end, after = page.body.rpartition(b"</body>")
        return before + script + end + after if end else page.body + script
