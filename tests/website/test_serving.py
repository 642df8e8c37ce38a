"""`hon serve`. It is here for the fixture that starts Chromium."""

import socket
from http.client import HTTPConnection
from pathlib import Path
from queue import SimpleQueue

import pytest
from playwright.sync_api import expect
from support.files import hon, save
from support.terminal import HON, at_a_terminal

from hon_dsl.authoring.preview import Server, Sheet, SiteBuilder, Snapshot
from hon_dsl.authoring.preview.sheets import renames, sheets_of
from hon_dsl.authoring.preview.worker import Job
from hon_dsl.build import Build
from hon_dsl.compilation import Compilation
from hon_dsl.website.building import html_files
from hon_dsl.website.project import site_files
from hon_dsl.website.sheets import SHEET_END, SHEET_START

PACK = """\
pack "P"

scenario "The Ford":
  text "A wide river."
  sides us, germany
  turns 4
  victory:
    draw otherwise
"""
BROKEN = f'{PACK}\nrule "R":\n  uses card "</script><img src=x onerror=alert(1)>"\n'
PATIENCE = 300_000


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_from_a_broken_first_build_to_ctrl_c(chromium):
    save({"a.hon": BROKEN})
    with at_a_terminal("serve", "--port", 0, NO_COLOR="1") as terminal, chromium.new_page() as page:
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        overlay = page.locator("#hon-preview details")
        assert "error[unknown-name]" in terminal.expect("The site is at ")
        page.goto(terminal.expect("\n").strip() + "packs/p/scenarios/the-ford.html")
        expect(overlay).to_contain_text("1 error, 0 warnings. There is no site yet.")
        expect(overlay).to_contain_text("</script><img src=x")

        save({"a.hon": PACK})
        expect(page.get_by_text("A wide river.", exact=True)).to_be_visible(timeout=PATIENCE)
        expect(overlay).to_be_hidden()

        save({"a.hon": BROKEN.replace("wide", "deep")})
        terminal.expect("The site is as it last built.")
        expect(overlay.locator("pre")).to_be_visible(timeout=PATIENCE)
        page.reload()
        expect(page.get_by_text("A wide river.", exact=True)).to_be_visible()
        expect(overlay).to_contain_text("a.hon:11:13")

        save({"hon-site.toml": "titel = 1", "a.hon": PACK})
        expect(overlay).to_contain_text("Did you mean `title`?", timeout=PATIENCE)

        terminal.type("\x03")
        status, rest = terminal.finish()
        expect(overlay).to_contain_text("hon serve has stopped", timeout=PATIENCE)
    assert (status, faults) == (0, [])
    assert "Traceback" not in rest
    assert sorted(each.name for each in Path().iterdir()) == ["a.hon", "hon-site.toml"]


def test_an_open_sheet_follows_its_scenario_through_two_names(chromium):
    # A pack's folder must never be searched for Python.
    save({"a.hon": PACK, "pickle.py": "open('ran', 'w')"})
    program = [HON[0], "-P", *HON[1:]]
    serving = at_a_terminal("serve", "--port", 0, program=program, NO_COLOR="1")
    with serving as terminal, chromium.new_page() as page:
        terminal.expect("  The Ford: ")
        first = terminal.expect("\n").strip()
        page.goto(first)
        expect(page.get_by_text("A wide river.", exact=True)).to_be_visible()
        for name in ("Weir", "Lock"):
            save({"a.hon": PACK.replace("Ford", name)})
            expect(page).to_have_url(first.replace("ford", name.lower()), timeout=PATIENCE)
            expect(page.locator("header.md-header")).to_contain_text(name, timeout=PATIENCE)
        page.goto(first)
        expect(page.locator("h1")).to_contain_text("The Lock")
    assert not Path("ran").exists()


def test_a_line_that_wants_a_sentence_is_named():
    steps = "  state seen: number = 0\n  at end of turn:\n    add 1 to seen\n"
    save({"a.hon": PACK + steps})
    with at_a_terminal("serve", "--port", 0, NO_COLOR="1") as terminal:
        said = terminal.expect("The sheets are up to date.")
    assert 'a.hon:10:3: note: The sheet of "The Ford" prints this line as code.' in said


PAGE = "packs/p/scenarios/the-ford.html"


def test_a_sheet_and_then_the_site_are_what_hon_build_makes():
    def whole():
        return html_files(site_files(Build.of(Path("a.hon")).model))

    def up_to_the_folds(page):
        """The theme's search takes its own marks out of a page."""
        return page[: page.index(SHEET_END.encode())].replace(b' data-search-exclude="true"', b"")

    text = PACK.replace('"P"', '"P":\n  requires "Core"')
    save({"a.hon": text})
    finished = SimpleQueue()
    with SiteBuilder(lambda built, _: finished.put(built)) as builder:
        builder.start(Job([Path("a.hon")], [], None))
        site = finished.get(timeout=PATIENCE / 1000)
        assert site == whole()

        save({"a.hon": text.replace("wide", "*deep* & <wide>").replace("turns 4", "turns 5")})
        sheets = sheets_of(Compilation.of(Path("a.hon")).model, site)
        assert up_to_the_folds(sheets[PAGE].html) == up_to_the_folds(whole()[PAGE])
        assert b"deep" in up_to_the_folds(sheets[PAGE].html)

        builder._process.kill()
        for outcome in (str, dict):
            builder.start(Job([Path("a.hon")], [], None))
            assert isinstance(finished.get(timeout=PATIENCE / 1000), outcome)


def test_a_site_from_an_earlier_save_does_not_take_a_sheet_back():
    shown = Snapshot().with_sheets({PAGE: Sheet("The Ford", "a.hon", b"new")})
    assert b"The Ford</a>" in shown.response("/").body
    late = shown.with_site({PAGE: b"old", "index.html": b"home"}, is_latest=False)
    assert late.response(f"/{PAGE}").body.startswith(b"new")
    assert late.response("/").body.startswith(b"home")
    assert late.with_site({PAGE: b"built"}).response(f"/{PAGE}").body.startswith(b"built")


def test_a_sheet_changes_in_place_and_reloads_once_the_site_is_built(server, chromium):
    def show(text, is_building):
        html = f"<body><h1>Ford</h1>{SHEET_START}<p>{text}</p>{SHEET_END}<p>End</p></body>"
        server.snapshot = Snapshot({"index.html": html.encode()}, is_building=is_building)

    show("Wide", False)
    with chromium.new_page() as page:
        page.goto(server.address)
        page.evaluate("window.isFirstLoad = true")
        for text in ("Deep", "Cold"):
            show(text, True)
            expect(page.locator("body > p")).to_have_text([text, "End"], timeout=PATIENCE)
        assert page.evaluate("window.isFirstLoad")
        show("Cold", False)
        page.wait_for_function("!window.isFirstLoad", timeout=PATIENCE)


def test_a_page_reloads_only_if_it_has_changed():
    def status(**changed):
        site = {"a.html": b"a", "b.html": b"b", "c.css": b"c"}
        site |= {it: changed[it[0]] for it in site if it[0] in changed}
        return Snapshot().with_site(site).response("/_hon/status/a.html").body

    assert status() == status(b=b"new")
    assert len({status(), status(a=b"new"), status(c=b"new")}) == 3


def sheets(text):
    """Each word is a page's letter, a scenario's and a file's."""
    return {page: Sheet(name, file, b"") for page, name, file in text.split()}


@pytest.mark.parametrize(
    ("old", "new", "moves"),
    [
        ("aA1 bB1", "cC1 bB1", {"a": "c"}),
        ("aA1 bB2", "dD2 cC1", {"a": "c", "b": "d"}),
        ("aA1 bB1", "dB1 cA1", {"a": "c", "b": "d"}),
        ("aA1", "cC2", {"a": "c"}),
        ("aA1 bB1", "bB1", {}),
        ("aA1", "cC1 dD1", {}),
    ],
)
def test_a_rename_is_told_by_the_name_or_the_file(old, new, moves):
    assert renames(sheets(old), sheets(new)) == moves


def test_a_name_that_comes_back_has_its_page_again():
    shown = Snapshot().with_sheets(sheets("aA1")).with_sheets(sheets("bB1"))
    assert shown.response("/a").location == "/b"
    assert shown.with_sheets(sheets("aA1")).moved == {"b": "a"}


@pytest.fixture
def server():
    with Server(0) as started:
        started.snapshot = Snapshot().with_site(
            {"index.html": b"<body>Home</body>", "a b.css": b"p"}
        )
        started.start()
        yield started


def get(server, path, **headers):
    connection = HTTPConnection(*server.server_address)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        return response.status, response.read()


def test_only_the_built_files_are_served(server):
    save({"a.hon": PACK})
    assert server.server_address[0] == "127.0.0.1"
    assert get(server, "/?q=1")[1].startswith(b"<body>Home<script")
    assert get(server, "/a%20b.css") == (200, b"p")
    for path in ("/a.hon", "/../a.hon", "/%2e%2e/a.hon", "/_hon/showing.py"):
        assert get(server, path)[0] == 404


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:8000", 200), ("example.org", 403), ("127.0.0.1.example.org", 403), ("", 403)],
)
def test_the_host_header_is_checked(server, host, status):
    assert get(server, "/_hon/status", Host=host)[0] == status


def test_a_port_that_is_taken():
    save({"a.hon": PACK})
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with Server.on_a_free_port(port) as other:
            assert other.server_address[1] != port
        run = hon("serve", "--port", port)
    assert run.exit_code == 1
    assert "Try another --port" in run.stderr
