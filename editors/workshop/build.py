"""Writes the workshop to dist/ beside this file, then serves it on this computer.

python dev.py workshop [--build] [--port N]
"""

import argparse
import json
import shutil
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from staging import stage

from hon_dsl.website.sheets import sheet_scripts, sheet_styles

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BAKED, DIST, MODULES = HERE / "baked", HERE / "dist", HERE / "node_modules"
PYODIDE = MODULES / "pyodide"

_OLDEST_NODE = (20, 19)
_PYODIDE_FILES = ("pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")


def run(program: str, *arguments: str | Path) -> None:
    if subprocess.call([shutil.which(program) or program, *arguments], cwd=HERE):
        sys.exit(f"The workshop was not built: {program} failed, as it says above.")


def need_node() -> None:
    node = shutil.which("node") if shutil.which("npm") else None
    version = subprocess.check_output([node, "--version"], text=True) if node else "v0.0"
    if tuple(map(int, version[1:].split(".")[:2])) < _OLDEST_NODE:
        sys.exit("Building the workshop needs Node.js 20.19 or later, with npm: nodejs.org")


def digest(paths: Iterable[Path]) -> str:
    found = sha256()
    for path in sorted(it for it in paths if it.is_file() and "__pycache__" not in it.parts):
        found.update(path.name.encode() + b"\0" + path.read_bytes())
    return found.hexdigest()[:16]


def is_made_from(stamp: Path, sources: str) -> bool:
    return stamp.exists() and stamp.read_text() == sources


def install_packages() -> None:
    stamp, sources = MODULES / ".installed", digest([HERE / "package.json"])
    if not is_made_from(stamp, sources):
        print("Installing the workshop's packages.", file=sys.stderr)
        run("npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")
        stamp.write_text(sources)


def bake() -> None:
    """Writes all that the page and its worker take from Python."""
    folders = (ROOT / "hon_dsl", ROOT / "grammar", ROOT / "rules", HERE / "baking")
    settings = [*HERE.glob("*.py"), ROOT / "pyproject.toml", PYODIDE / "package.json"]
    sources = digest(
        [*(it for each in folders for it in each.rglob("*")), *ROOT.glob("docs/*/*"), *settings]
    )
    if is_made_from(stamp := BAKED / ".sources", sources):
        return
    print("Compiling hon for the browser. This takes a minute.", file=sys.stderr)
    shutil.rmtree(BAKED, ignore_errors=True)
    folder = f"pyodide-{json.loads((PYODIDE / 'package.json').read_bytes())['version']}"
    (public := BAKED / "public" / folder).mkdir(parents=True)
    for name in _PYODIDE_FILES:
        shutil.copy(PYODIDE / name, public)
    with TemporaryDirectory() as temporary:
        licences = stage(Path(temporary, "hon"), PYODIDE, MODULES / ".wheels")
        shutil.copy(HERE / "baking" / "bake.py", temporary)
        run("node", "baking/bake.js", temporary, BAKED)
    large = [
        *(BAKED / it for it in ("stdlib.bin", "z3.bin", "hon.bin")),
        public / _PYODIDE_FILES[1],
    ]
    texts = {
        "public/licences-python.txt": licences,
        "sheet.css": sheet_styles(),
        "sheet.js": sheet_scripts(),
        "sheet.d.ts": "export {};\n",
        "size.txt": str(sum(each.stat().st_size for each in large)),
    }
    for name, text in texts.items():
        (BAKED / name).write_text(text, encoding="utf-8")
    stamp.write_text(sources)


def bundle() -> None:
    own = [*HERE.glob("*.*"), *(HERE / "src").rglob("*"), BAKED / ".sources"]
    if is_made_from(stamp := BAKED / ".bundled", sources := digest(own)) and DIST.exists():
        return
    stamp.unlink(missing_ok=True)
    run("node", MODULES / "vite" / "bin" / "vite.js", "build", "--logLevel", "error")
    worker = DIST / "offline.js"
    files = sorted(each for each in DIST.rglob("*") if each.is_file() and each != worker)
    release = {"digest": digest(files), "files": [it.relative_to(DIST).as_posix() for it in files]}
    worker.write_bytes(f"const RELEASE = {json.dumps(release)};\n".encode() + worker.read_bytes())
    stamp.write_text(sources)


class Handler(SimpleHTTPRequestHandler):
    # Windows takes these from its registry, which often has them wrong.
    extensions_map = {  # noqa: RUF012 (the base class declares it so)
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".css": "text/css",
        ".wasm": "application/wasm",
    }

    def log_message(self, *_arguments: object) -> None:
        pass


def serve(port: int) -> None:
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(Handler, directory=DIST))
    except (OSError, OverflowError) as error:
        sys.exit(f"Cannot serve on port {port}: {error}. Name another with --port.")
    print(
        f"The workshop is at http://localhost:{server.server_port}/. Ctrl-C stops it.", flush=True
    )
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()


def main() -> None:
    parser = argparse.ArgumentParser("python dev.py workshop")
    parser.add_argument("--build", action="store_true", help="only write editors/workshop/dist/")
    # A browser keeps packs for one port only, so the port does not change by itself.
    parser.add_argument("--port", type=int, default=8044)
    options = parser.parse_args()
    need_node()
    with FileLock(HERE / ".build-lock"):
        install_packages()
        bake()
        bundle()
    print(f"Wrote {DIST.relative_to(ROOT)}.", flush=True)
    if not options.build:
        serve(options.port)


if __name__ == "__main__":
    main()
