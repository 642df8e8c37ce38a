"""Answers from memory, so no address can reach a file on the disk."""

import os
import re
import socketserver
import sys
import threading
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler
from typing import Any
from urllib.parse import quote, unquote

from .state import Response, Snapshot

DEFAULT_PORT = 8000

_HERE = "127.0.0.1"
_PORTS_TRIED = 10
# A web page can give its own name this computer's address, but cannot forge the Host header.
_OWN_NAME = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?", re.I)


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    # On Windows this would let it share a port that is taken.
    allow_reuse_address = os.name != "nt"

    def __init__(self, port: int) -> None:
        super().__init__((_HERE, port), _Handler)
        self.snapshot = Snapshot()
        self._lock = threading.Lock()
        self._thread = threading.Thread(target=self.serve_forever, args=(0.1,), daemon=True)

    @classmethod
    def on_a_free_port(cls, first: int = DEFAULT_PORT) -> "Server":
        for port in range(first, min(first + _PORTS_TRIED, 65536)):
            try:
                return cls(port)
            except OSError:
                continue
        return cls(0)

    @property
    def address(self) -> str:
        return f"http://{_HERE}:{self.server_address[1]}/"

    def update(self, change: Callable[[Snapshot], Snapshot]) -> Snapshot:
        """Changes what is shown. Saves and finished builds arrive on different threads."""
        with self._lock:
            self.snapshot = change(self.snapshot)
            return self.snapshot

    def start(self) -> None:
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        if self._thread.is_alive():
            self.shutdown()
        self.server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A browser hangs up whenever it leaves a page.
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30

    def do_GET(self) -> None:
        self.wfile.write(self._begin().body)

    def do_HEAD(self) -> None:
        self._begin()

    def _begin(self) -> Response:
        if _OWN_NAME.fullmatch(self.headers.get("Host", "")):
            response = self.server.snapshot.response(unquote(self.path.partition("?")[0]))
        else:
            response = Response(403, "text/plain", f"Open {self.server.address} instead.".encode())
        self.send_response(response.status)
        if response.location:
            self.send_header("Location", quote(response.location))
        self.send_header("Content-Type", response.content_type)
        self.send_header("Content-Length", str(len(response.body)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.end_headers()
        return response

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for mistakes in the rules."""
