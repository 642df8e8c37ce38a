"""The site's two colours, lightened or darkened until text in them can be read."""

from typing import NamedTuple

from .escaping import Markdown
from .settings import Settings

Colour = tuple[int, ...]

_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
# The backgrounds in site.css that come closest to the text on them.
_TINT_BY_DAY, _TINT_BY_NIGHT = (0xF2, 0xEF, 0xE4), (0x26, 0x29, 0x22)
# WCAG asks for 4.5. The theme draws some text a little transparent.
_READABLE, _EASILY_READABLE = 5.0, 7.0
_STEPS = 20


class Palette(NamedTuple):
    header: Markdown
    on_header: Markdown
    link_by_day: Markdown
    link_by_night: Markdown
    accent_by_day: Markdown
    accent_by_night: Markdown


def palette(settings: Settings) -> Palette:
    colour, accent = _parsed(settings.colour), _parsed(settings.accent)
    ink, paper = sorted((_WHITE, _BLACK), key=lambda each: -contrast(each, colour))
    shades = (
        _readable(colour, ink, paper, _EASILY_READABLE),
        ink,
        _readable(colour, _TINT_BY_DAY, _BLACK, _READABLE),
        _readable(colour, _TINT_BY_NIGHT, _WHITE, _EASILY_READABLE),
        _readable(accent, _TINT_BY_DAY, _BLACK, _READABLE),
        _readable(accent, _TINT_BY_NIGHT, _WHITE, _EASILY_READABLE),
    )
    return Palette(*(Markdown(f"#{bytes(each).hex()}") for each in shades))


def _parsed(text: str) -> Colour:
    digits = text.removeprefix("#")
    return tuple(bytes.fromhex(digits if len(digits) == 6 else "".join(it * 2 for it in digits)))


def _readable(colour: Colour, against: Colour, limit: Colour, ratio: float) -> Colour:
    """Scales a colour towards black or white until it has the contrast, keeping its hue."""
    for step in range(_STEPS):
        if limit == _WHITE:
            shade = tuple(min(255, it + (it + 24) * step // 6 + step * step // 2) for it in colour)
        else:
            shade = tuple(it * (_STEPS - step) // _STEPS for it in colour)
        if contrast(shade, against) >= ratio:
            return shade
    return limit


def contrast(one: Colour, other: Colour) -> float:
    """The contrast of two colours as WCAG defines it, from 1 to 21."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Colour) -> float:
    shares = (each / 255 for each in colour)
    red, green, blue = (
        it / 12.92 if it <= 0.04045 else float(((it + 0.055) / 1.055) ** 2.4) for it in shares
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
