"""`hon serve`. It is here for the fixture that starts Chromium."""

import socket
from http.client import HTTPConnection
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.files import hon, save
from support.terminal import at_a_terminal

from hon_dsl.authoring.preview import Server, Snapshot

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
