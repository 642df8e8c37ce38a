import subprocess
import sys

import pytest
from support.browser import save
from support.pages import AWKWARD, Page, faulty_links

from hon_dsl.website.addresses import address, built
from hon_dsl.website.project import site_files


def test_zensical_builds_the_same_pages(awkward_site, tmp_path):
    pytest.importorskip("zensical")
    save(site_files(awkward_site.model), tmp_path)
    command = [sys.executable, "-m", "zensical", "build", "--strict"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout + done.stderr
    assert faulty_links(tmp_path / "html") == []
    for option in (each for each in awkward_site.model.definitions if each.kind == "option"):
        ours = Page(awkward_site.folder / built(address(option)))
        theirs = Page(tmp_path / "html" / built(address(option)))
        assert theirs.texts("article") == ours.texts("article")
        assert theirs.texts("title") == ours.texts("title")
        assert set(AWKWARD) <= set(theirs.texts("a"))
