"""Writes the Python package and the site of some packs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .compilation import BuildError, Compilation


class Build(Compilation):
    """A compilation that can be published. Its site shows the required packs' examples too."""

    _bundled_examples = True

    def build(self, out: Path, settings: Path | None = None, *, force: bool = False) -> Path | None:
        """Writes `generated/` and `site/` in that folder. Returns the backup, if it made one."""
        from . import output
        from .website import html_files

        with _as_build_errors():
            folders = self._folders(settings)
            html = html_files(folders["site"])
            folders["site"] |= {f"html/{path}": data for path, data in html.items()}
            return output.write(out, folders, force=force)

    def stale_files(self, out: Path, settings: Path | None = None) -> list[str]:
        """What `build` would change in that folder, the HTML aside."""
        from . import output

        with _as_build_errors():
            return output.stale(out, self._folders(settings))

    def _folders(self, settings: Path | None) -> dict[str, dict[str, bytes]]:
        from .codegen import python_files
        from .website import read_settings, site_files

        self._need_no_errors()
        site = site_files(self.model, read_settings(settings) if settings else None)
        python = {path: source.encode() for path, source in python_files(self.model).items()}
        return {"generated": python, "site": site}


@contextmanager
def _as_build_errors() -> Iterator[None]:
    from .output import OutputError
    from .website import SiteError

    try:
        yield
    except (OutputError, SiteError) as error:
        raise BuildError(str(error)) from error
