"""Runs mkdocs, in a temporary folder because it wipes the one that it builds into."""

import logging
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from .errors import SiteError

_NEED_THE_ADDRESS = {"404.html", "sitemap.xml", "sitemap.xml.gz"}


def html_files(files: Mapping[str, bytes], skipped: Collection[str] = ()) -> dict[str, bytes]:
    """Builds a project's HTML. It must come from `site_files`, since `mkdocs.yml` can run Python.

    The pages in `skipped`, by their built paths, are left out of the result and of its search.
    """
    try:
        with TemporaryDirectory(prefix="hon-site-", ignore_cleanup_errors=True) as folder:
            project = Path(folder)
            for name, data in files.items():
                (project / name).parent.mkdir(parents=True, exist_ok=True)
                (project / name).write_bytes(data)
            html = project / "html"
            for name in skipped:
                _mark_as_built(html / name)
            has_address = _run_mkdocs(project / "mkdocs.yml", html, dirty=bool(skipped))
            built = {path.relative_to(html).as_posix(): path for path in html.rglob("*")}
            kept = sorted(built.keys() - {*skipped, *(() if has_address else _NEED_THE_ADDRESS)})
            return {name: built[name].read_bytes() for name in kept if built[name].is_file()}
    except OSError as error:
        raise SiteError(f"Could not build the site in a temporary folder: {error}") from error


def _mark_as_built(page: Path) -> None:
    """A dirty build passes over a page whose HTML is no older than its Markdown."""
    page.parent.mkdir(parents=True, exist_ok=True)
    page.touch()


def _run_mkdocs(settings: Path, html: Path, *, dirty: bool) -> bool:
    """Runs mkdocs, and returns whether the site has a public address."""
    with _quiet() as log:
        try:
            from mkdocs.commands.build import build
            from mkdocs.config import load_config

            # mkdocs warns of every dirty build, which would stop a strict one.
            config = load_config(str(settings), site_dir=str(html), strict=not dirty)
            config.plugins.on_startup(command="build", dirty=False)
            try:
                build(config, dirty=dirty)
            finally:
                config.plugins.on_shutdown()
            return bool(config.site_url)
        except Exception as error:
            raise SiteError(f"mkdocs could not build the site.\n{log.getvalue()}{error}") from error


@contextmanager
def _quiet() -> Iterator[StringIO]:
    """Keeps mkdocs' warnings for an error message, and drops the banners that its theme prints."""
    log = StringIO()
    handler = logging.StreamHandler(log)
    logger = logging.getLogger("mkdocs")
    before = logger.handlers, logger.propagate, logger.level
    logger.handlers, logger.propagate = [handler], False
    logger.setLevel(logging.WARNING)
    try:
        with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
            yield log
    finally:
        logger.handlers, logger.propagate, level = before
        logger.setLevel(level)
