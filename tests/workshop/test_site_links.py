"""“Edit a copy” on the site, and the workflow that publishes the two together."""

import html
import json
import re
import zlib
from base64 import urlsafe_b64decode
from pathlib import Path

from support import project
from support.workshop import ask

from hon_dsl import bundled
from hon_dsl.compilation import Compilation
from hon_dsl.packs import load
from hon_dsl.website.project import site_files
from hon_dsl.website.settings import Settings, read_settings
from hon_dsl.website.workshop_links import WorkshopLinks

ADDRESS = "https://example.org/workshop/"
TABLE = "  sides us, germany\n  turns 3\n  fact a: yes/no\n  victory:\n    us if a\n    germany otherwise\n"  # noqa: E501
BASE = 'pack "Base":\n  requires "Gazette 2"\n# Kept with it.\nability "Keen"\n'
CLUB = f"""\
pack "Club":
  requires "Base"
scenario "First":
{TABLE}
scenario "Named":
{TABLE}
rule "Late":
  overrides scenario "Named"
# About the second.
scenario "Żołnierz":
{TABLE}  army us:
    unit "Team", with "Keen"  # last
campaign "Both":
  play "First"
  decided by "First"
"""


def links(settings):
    files = site_files(project(CLUB, BASE).model, settings)
    pages = (it.decode() for name, it in files.items() if "/scenarios/" in name)
    return [
        html.unescape(it) for page in pages for it in re.findall('href="([^"]*)">Edit a copy', page)
    ]


def test_a_site_that_names_no_workshop_has_no_such_link():
    assert links(Settings()) == []


def test_a_bundled_scenario_is_linked_by_name_however_its_folder_was_given(monkeypatch):
    monkeypatch.chdir(bundled.RULES.parent)
    model = Compilation(load([Path("rules")])).model
    [juno] = [it for it in model.definitions if it.name == "Juno Beach"]
    assert WorkshopLinks(model, ADDRESS).to(juno) == f"{ADDRESS}#copy=Juno%20Beach"


def test_a_copy_has_its_scenario_and_what_that_needs(tmp_path, visit):
    (tmp_path / "hon-site.toml").write_text(f'workshop = "{ADDRESS}index.html"')
    found = [it.removeprefix(ADDRESS) for it in links(read_settings(tmp_path / "hon-site.toml"))]
    assert "#copy=Red%20Death%21" in found
    packed = {
        it: json.loads(zlib.decompress(urlsafe_b64decode(f"{it[8:]}==")))
        for it in found
        if it.startswith("#pack=1.")
    }
    assert len(packed) == 3
    [(link, shared)] = [it for it in packed.items() if "Żołnierz" in str(it[1])]
    files = shared["files"]
    assert [it["name"] for it in ask("read", files=files, place=None)["scenarios"]] == [
        "Named",
        "Żołnierz",
    ]
    assert [it for it in ask("prove", files=files)["problems"] if it["severity"] == "error"] == []
    assert all(
        it in "".join(files.values()) for it in ("# Kept with it.", "# About the second.", "# last")
    )
    tab = visit(link)
    tab.expect(tab.sheet.get_by_role("heading", level=1)).to_have_text("Żołnierz")
