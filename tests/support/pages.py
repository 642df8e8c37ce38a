"""Built pages, read without a browser, and the packs that the site's tests share."""

import json
import posixpath
import re
from html import unescape
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

from hon_dsl.model import analyse
from hon_dsl.packs import load_texts

# Each would be markup in Markdown, HTML, YAML or a template, or is special to the theme.
AWKWARD = [
    "<script>alert(1)</script><img src=x onerror=alert(1)>",
    "</code></pre></details></title></svg><!-- &amp; &#60; &lt",
    "[x](javascript:alert(1)) ![y](y.png) <https://example.com>",
    "*a* __b__ `c` ~~d~~ a|b \\ {: onclick=alert(1) } {{ 7 * 7 }} {% raw %} #",
    "\" onmouseover=\"alert(1)' x='",
    '!!python/object/apply:os.getcwd [] ": &a *a',
    'a data-search-boost="9" b',
    "1. not a list",
    "- nor this",
    "---",
    "```",
    "[TOC]",
    "__config",
    "Pont-l'Abbé Мины 💣",
]


def model_of(*texts):
    model = analyse(
        load_texts({f"{index}.hon": text for index, text in enumerate(texts)}),
        bundled_examples=True,
    )
    assert not model.has_errors, model.diagnostics
    return model


def pack_saying(texts):
    """Has each text in every place that takes one."""
    quoted = [json.dumps(text, ensure_ascii=False) for text in texts]
    lines = [f"pack {quoted[0]}:", f"  version {quoted[1]}", f"  text {', '.join(quoted)}"]
    for number, each in enumerate(quoted):
        notes = [f"  {note} {each}" for note in ("text", "source", "erratum")]
        lines += [
            f"kind sort{number}:\n  size{number}: number = 1 {each}",
            f"event go{number}:\n  reads {each}",
            *notes,
            f"formation {each}:\n  unit {each}",
            f"card {each}:\n  class {each}",
            f"option {each}:",
            *notes,
            f'  alias "Also {each[1:]}',
            f"  after go{number}: tell {each}",
            f"  after go{(number + 1) % len(quoted)}: tell {each}",
            f"  example {each}:\n    then 1 == 1",
            f"scenario {each}:",
            "  sides us, germany\n  turns 1",
            f"  map:\n    row {each}",
            f"  army us:\n    option {each}",
            f"  fact won: yes/no {each}",
            "  victory:\n    us if won\n    germany otherwise",
            f"campaign {each}:\n  play {each}",
        ]
    # This puts the other pack's name in a heading, and so in the table of contents.
    other = f"pack {quoted[1]}:\n  requires {quoted[0]}\n"
    other += f"extend option {quoted[0]}:\n  text {quoted[0]}\n  erratum {quoted[0]}\n"
    return model_of("\n".join(lines) + "\n", other)


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags, self.links = [], []
        self._texts, self._open = {}, []
        self.feed(file.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        values = dict(attributes)
        self.tags.append((tag, *sorted(values)))
        if tag == "a" and "href" in values:
            self.links.append(values["href"])
        if tag not in ("meta", "link", "input", "br", "hr", "col", "img"):
            self._open.append((tag, []))

    def handle_startendtag(self, tag, attributes):
        self.tags.append((tag, *sorted(dict(attributes))))

    def handle_endtag(self, tag):
        opened, pieces = self._open.pop()
        assert opened == tag
        self._texts.setdefault(tag, []).append("".join(pieces))

    def handle_data(self, data):
        for _, pieces in self._open:
            pieces.append(data)

    def texts(self, tag):
        return [" ".join(text.split()) for text in self._texts.get(tag, [])]


def faulty_links(folder):
    """Dead links and anchors, requests to other hosts, repeated ids, and pages nothing leads to."""
    files = {it.relative_to(folder).as_posix(): it for it in folder.rglob("*") if it.is_file()}
    names = [name for name in files if name.endswith(".html") and name != "404.html"]
    tags = {it: re.findall("<[a-z][^<>]*>", files[it].read_text(encoding="utf-8")) for it in names}
    ids = {it: [*map(unescape, re.findall(' id="([^"]*)"', "".join(tags[it])))] for it in names}
    faults = [f"{it}: an id is repeated" for it in names if len(set(ids[it])) < len(ids[it])]
    reached = set()
    for name in names:
        for tag in set(tags[name]):
            for link in re.findall(r' (?:href|src)="([^"]*)"', tag):
                url = urlsplit(unescape(link))
                path = posixpath.join(posixpath.dirname(name), unquote(url.path))
                path = posixpath.normpath(path) if url.path else name
                if url.scheme or url.netloc:
                    is_sound = url.scheme == "https" and re.match('<a |<link rel="canonical"', tag)
                else:
                    anchor = unquote(url.fragment)
                    is_sound = path in files and (not anchor or anchor in ids.get(path, ()))
                    reached |= {path} - {name}
                if not is_sound:
                    faults.append(f"{name}: {link}")
    return faults + [f"nothing leads to {name}" for name in names if name not in reached]
