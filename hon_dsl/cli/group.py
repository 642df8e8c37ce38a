"""What holds for every command: how it is found, and how it ends when it is cut short."""

import errno
import os
from contextlib import suppress
from pathlib import Path

import click

from hon_dsl.diagnostics import did_you_mean
from hon_dsl.diagnostics.escaping import printable

from . import common

_INTERRUPTED = 130
_ALSO_CALLED = {
    "format": "fmt", "init": "new", "create": "new", "start": "new", "lint": "check",
    "validate": "check", "preview": "serve", "watch": "serve", "compile": "build",
}  # fmt: skip


class Commands(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        word = args[0].lower()
        if ctx.resilient_parsing or word.startswith("-"):
            return super().resolve_command(ctx, args)
        if word in ("help", "/?"):
            if args[1:]:
                return self.resolve_command(ctx, [args[1], "--help"])
            click.echo(ctx.get_help())
            ctx.exit()
        if word not in self.commands:
            ctx.fail(f"There is no command called `{args[0]}`. {self._advice(args[0])}".rstrip())
        return super().resolve_command(ctx, [word, *args[1:]])

    def _advice(self, written: str) -> str:
        if meant := _ALSO_CALLED.get(written.lower()):
            return f"Did you mean `{meant}`?"
        if question := did_you_mean(written, self.commands):
            return question
        if os.path.lexists(written):
            return f"To check it, run `hon check {common.as_argument(Path(written))}`."
        return ""

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            # An argument may be the name of a stranger's file, put there by the shell.
            raise click.UsageError(printable(error.format_message()), error.ctx) from error
        except KeyboardInterrupt:
            common.fail("\nStopped.", _INTERRUPTED)
        except OSError as error:
            # Windows calls a closed pipe an invalid argument.
            if error.filename or error.errno not in (errno.EPIPE, errno.EINVAL):
                place = f"{error.filename}: " if error.filename else ""
                with suppress(OSError):
                    common.say(f"hon had to stop. {place}{error.strerror or error}.")
            # For this error alone, click exits with 1 and keeps the last flush from failing too.
            raise BrokenPipeError(errno.EPIPE, error.strerror) from error
