"""Ways to compile a few lines of rules, and to play them."""

import textwrap
from contextlib import contextmanager
from pathlib import Path

from hon_dsl.compilation import Compilation
from hon_dsl.diagnostics.render import as_text
from hon_dsl.packs import load_texts

ROOT = Path(__file__).parents[2]
MILL_ROAD = Path(__file__).with_name("mill-road.hon")


def project(*texts, **named):
    """Each text is a file. One with no header gets a pack of its own that requires nothing."""
    files = {f"{number}.hon": _with_header(text) for number, text in enumerate(texts)}
    return Compilation(load_texts(files | {k: textwrap.dedent(v) for k, v in named.items()}))


def _with_header(text):
    text = textwrap.dedent(text)
    return (
        text if 'pack "' in text else f'pack "Test"{"" if text[:1] == chr(10) else chr(10)}{text}'
    )


def report(checked):
    return "\n\n".join(map(as_text, checked.diagnostics))


def codes(*texts, **named):
    return [each.code.word for each in project(*texts, **named).diagnostics]


def sound(*texts, **named):
    checked = project(*texts, **named)
    assert not checked.diagnostics, report(checked)
    return checked


def failures(checked):
    return {each.example.name: each.failure for each in checked.test() if each.failure}


@contextmanager
def rulebook(*texts, **named):
    with sound(*texts, **named).rulebook() as rules:
        yield rules
