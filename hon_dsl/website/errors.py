"""What can go wrong with the site."""

from hon_dsl.diagnostics import Span
from hon_dsl.diagnostics.render import excerpt


class SiteError(Exception):
    """The site cannot be built. The message is for the user."""


def mistake(span: Span, message: str, advice: str) -> SiteError:
    """An error in the site's settings or front page, laid out like a diagnostic."""
    return SiteError("\n".join([f"{span}: error: {message}", *excerpt(span), f"  help: {advice}"]))
