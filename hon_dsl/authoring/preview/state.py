"""What the browser is shown: the last good site, and how the latest save fared."""

import json
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from html import escape
from pathlib import Path
from typing import NamedTuple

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
_NO_PAGE = _PAGE.format(
    'There is no such page. Was it renamed? <a href="/">Go to the home page</a>.'
)


class Response(NamedTuple):
    status: int
    content_type: str
    body: bytes


@dataclass(frozen=True)
class Snapshot:
    """What the server shows. It never changes, so no request sees parts of two builds."""

    files: Mapping[str, bytes] = field(default_factory=dict)
    edition: str = ""
    """A token that differs for each build of the site, also from one run to the next."""
    is_building: bool = False
    has_failed: bool = False
    summary: str = ""
    reports: tuple[str, ...] = ()

    def with_site(self, files: Mapping[str, bytes]) -> "Snapshot":
        edition = self.edition if files == self.files else secrets.token_hex(8)
        return replace(self, files=files, edition=edition)

    def response(self, path: str) -> Response:
        if path == f"{OWN}status":
            return Response(200, _TYPES["json"], self._status().encode())
        if path == f"{OWN}overlay.js":
            return Response(200, _TYPES["js"], _SCRIPT.read_bytes())
        name = path.removeprefix("/") + "index.html" * path.endswith("/")
        if name not in self.files:
            status = 200 if name == "index.html" else 404
            page = _NO_PAGE if self.files else _NO_SITE
            return Response(status, _TYPES["html"], self._with_overlay(page.encode()))
        ending, body = name.rpartition(".")[2], self.files[name]
        content_type = _TYPES.get(ending, "application/octet-stream")
        return Response(200, content_type, self._with_overlay(body) if ending == "html" else body)

    def _status(self) -> str:
        return json.dumps(
            {
                "edition": self.edition,
                "building": self.is_building,
                "failed": self.has_failed,
                "summary": self.summary,
                "reports": self.reports,
            }
        )

    def _with_overlay(self, page: bytes) -> bytes:
        script = f'<script src="{OWN}overlay.js" data-status="{escape(self._status())}"></script>'
        before, end, after = page.rpartition(b"</body>")
        return before + script.encode() + end + after if end else page + script.encode()
