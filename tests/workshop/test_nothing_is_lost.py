"""Reloads, crashes, two tabs, full or refused storage, a new release, no network, and bad links."""

import json
import os
import re
import signal
import subprocess
import sys
import zlib
from base64 import urlsafe_b64encode
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

import pytest
from support import ROOT
from support.workshop import Tab, built, fragment

STORED = ROOT / "tests/compatibility/0.2/workshop"
# This tab hears nothing of the others, as if the browser had frozen it.
DEAF = """
const listen = addEventListener;
window.addEventListener = (name, ...rest) => /focus|pageshow|visibility/.test(name) || listen(name, ...rest);
Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} });
"""  # noqa: E501
HOLD = """() => new Promise((held) => {
  indexedDB.open("hon-workshop").onsuccess = ({ target }) => {
    const store = target.result.transaction("versions", "readwrite").objectStore("versions");
    const hold = () => window.isReleased || (store.count().onsuccess = () => (held(), hold()));
    hold();
  };
})"""


def own_pack(visit, note="# mine", **options):
    tab = visit(**options)
    tab.type_at_the_end(note)
    tab.saved()
    return tab


@contextmanager
def slow_disk(visit, tab):
    """No save finishes within this block, since another page keeps the database busy."""
    other = visit("licences-python.txt", beside=tab)
    other.page.evaluate(HOLD)
    yield
    other.page.evaluate("window.isReleased = true")


def test_changes_outlast_a_reload_that_comes_before_they_are_written(visit):
    tab = own_pack(visit)
    with slow_disk(visit, tab):
        tab.type_at_the_end(" and last")
        whole = tab.text()
        tab.write("oops")
        tab.page.reload(wait_until="commit")
    tab.has_in_text("oops")
    assert tab.page.evaluate("localStorage.length") == 0
    tab.press("Versions")
    tab.button("Go back to this").first.click()
    assert tab.text() == whole


def test_a_reload_before_the_first_change_to_a_link_is_written_opens_the_changed_pack(visit):
    tab = visit(fragment({"scenario.hon": "# theirs\n"}))
    tab.has_in_text("# theirs")
    with slow_disk(visit, tab):
        tab.type_at_the_end("# changed")
        tab.page.reload(wait_until="commit")
    tab.has_in_text("# theirs\n# changed")


def test_a_tab_takes_up_what_a_closed_tab_had_not_yet_written(visit):
    one = own_pack(visit, "# one")
    other = visit(beside=one)
    other.has_in_text("# one")
    with slow_disk(visit, one):
        other.type_at_the_end(" two")
        other.page.close()
        one.until("() => Object.values(localStorage).join().includes('# one two')")
    # A headless browser's tabs never lose the focus, and so never get it back.
    one.page.evaluate("dispatchEvent(new Event('focus'))")
    one.has_in_text("# one two")


def test_a_change_that_was_left_unwritten_never_replaces_a_later_one(visit):
    tab = own_pack(visit)
    with slow_disk(visit, tab):
        tab.type_at_the_end(" early")
        ((key, left),) = tab.page.evaluate("Object.entries(localStorage)")
    tab.type_at_the_end(" late")
    tab.saved()
    tab.page.evaluate("(entry) => localStorage.setItem(...entry)", [key, left])
    tab.page.reload()
    tab.has_in_text("# mine early late")


def test_leaving_is_questioned_while_a_change_is_kept_nowhere(visit):
    full = "localStorage.__proto__.setItem = () => { throw new DOMException('Full.'); };"
    tab = own_pack(visit, script=full)
    with slow_disk(visit, tab):
        tab.type_at_the_end(" and last")
        with tab.page.expect_event("dialog") as asked:
            tab.page.close(run_before_unload=True)
        assert asked.value.type == "beforeunload"
        asked.value.dismiss()
    tab.saved()


def test_it_does_not_say_saved_while_a_field_holds_what_the_text_lacks(visit):
    tab = own_pack(visit).loaded()
    tab.field("Name").press("End")
    tab.page.keyboard.type(" Again")
    tab.expect(tab.page.locator(".safety")).to_have_text("What you are typing is not saved yet")
    for _ in " Again":
        tab.page.keyboard.press("Backspace")
    tab.saved()
    tab.fill("Name", "The Mill")
    tab.saved()
    assert 'scenario "The Mill"' in tab.text()


def test_a_change_outlasts_the_browser_being_killed(browser, server, tmp_path):
    if not hasattr(os, "killpg"):
        pytest.skip("This system has no groups of processes to kill.")
    program = browser.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"].split()[0]

    def started():
        return browser.browser_type.launch_persistent_context(tmp_path, executable_path=program)

    context = started()
    tab = Tab(context.new_page())
    tab.page.goto(server.address)
    tab.type_at_the_end("# before the crash")
    tab.saved()
    processes = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    with context.expect_event("close"):
        for each in processes["processInfo"]:
            os.kill(each["id"], signal.SIGKILL)
    with started() as context:
        tab = Tab(context.new_page())
        tab.page.goto(server.address)
        tab.has_in_text("# before the crash")


def test_an_earlier_version_brings_back_what_was_cut(visit):
    tab = own_pack(visit)
    whole = tab.text()
    tab.write("oops")
    tab.saved()
    tab.page.reload()
    tab.has_in_text("oops")
    tab.press("Versions")
    tab.button("Go back to this").first.click()
    assert tab.text() == whole
    tab.press("Versions")
    tab.expect(tab.button("Go back to this")).to_have_count(2)


def test_two_tabs_follow_each_other(visit):
    one = own_pack(visit, "# one")
    other = visit(beside=one)
    other.type_at_the_end(" two")
    one.has_in_text("# one two")
    one.type_at_the_end(" three")
    other.has_in_text("# one two three")
    one.expect(one.notices).to_be_empty()


def test_a_tab_that_missed_a_change_does_not_erase_it(visit):
    one = own_pack(visit, "# one")
    deaf = visit(beside=one, script=DEAF)
    deaf.has_in_text("# one")
    one.type_at_the_end(" from the first")
    one.saved()
    deaf.type_at_the_end(" from the second")
    one.has_in_text("# one from the second")
    one.expect(one.notices).to_contain_text("changed in two tabs at once")
    one.press("Versions")
    one.button("Go back to this").first.click()
    assert one.text().endswith("# one from the first")


def test_full_storage_is_said_at_once_and_the_text_can_be_downloaded(visit, server):
    tab = visit(service_workers="block")
    devtools, origin = tab.page.context.new_cdp_session(tab.page), tab.page.evaluate("origin")
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    tab.write(f"# {os.urandom(200_000).hex()}")
    banner = tab.page.locator(".banner-alarm")
    tab.expect(banner).to_contain_text(
        "Your changes are not being saved. This browser's storage is full"
    )
    tab.expect(tab.page.locator(".safety")).to_contain_text("Not saved")
    asked = []
    tab.page.once("dialog", lambda it: (asked.append(it.message), it.dismiss()))
    tab.start_from("A blank scenario")
    assert "neither saved nor downloaded" in asked[0] and len(tab.text()) > 400_000
    assert tab.downloaded("Download now").stat().st_size > 200_000
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    tab.press("Try to save again")
    tab.saved()
    tab.expect(banner).to_have_count(0)


def test_refused_storage_is_said_before_any_work_is_done(visit):
    refusing = "indexedDB.open = () => { throw new DOMException('No.', 'SecurityError'); };"
    tab = visit(script=refusing)
    tab.expect(tab.page.locator(".banner-alarm")).to_contain_text("does not let the workshop store")
    tab.fill("Turns", 4)
    tab.has_in_text("turns 4")
    tab.says("Proved")


def test_it_asks_for_persistent_storage_once_there_is_work_to_keep(visit):
    tab = visit(script="navigator.storage.persist = async () => (window.asked = true);")
    tab.says("Proved")
    assert not tab.page.evaluate("window.asked")
    tab.type_at_the_end("#")
    tab.until("() => window.asked")


def test_it_works_offline_and_moves_to_a_new_release_with_its_packs(visit, server):
    tab = own_pack(visit)
    tab.until("() => navigator.serviceWorker.controller !== null")
    server.is_down = True
    tab.page.reload()
    tab.has_in_text("# mine")
    tab.loaded().says("Proved")
    tab.start_from("Escort")
    tab.has_in_text("The Courier")

    server.is_down = False
    page, worker = ((built() / each).read_bytes() for each in ("index.html", "offline.js"))
    server.replaced = {
        "index.html": page.replace(b'lang="en"', b'lang="en-GB"'),
        "offline.js": worker.replace(b'"digest": "', b'"digest": "next', 1),
    }
    tab.page.evaluate("navigator.serviceWorker.ready.then((it) => void it.update())")
    tab.press("Reload with it")
    tab.expect(tab.page.locator("html")).to_have_attribute("lang", "en-GB")
    tab.has_in_text("The Courier")
    tab.press("My packs")
    tab.expect(tab.dialog.locator(".listed strong")).to_have_text(["The Courier", "The Crossroads"])
    assert len(tab.page.evaluate("caches.keys()")) == 1


def test_a_checker_that_cannot_be_fetched_is_reported_and_can_be_tried_again(visit, server):
    server.replaced = {f"assets/{each.name}": None for each in built().glob("assets/z3*")}
    tab = own_pack(visit)
    tab.expect(tab.page.locator(".status")).to_contain_text("The checker could not be loaded.")
    server.replaced = {}
    tab.press("Try again")
    tab.says("Proved")


def test_packs_and_links_that_were_stored_by_a_release_open(visit):
    stored = json.loads((STORED / "storage.json").read_bytes())
    tab = visit("licences-python.txt")
    tab.page.evaluate((STORED / "store.js").read_text(encoding="utf-8"), stored)
    tab = visit(beside=tab)
    tab.has_in_text(stored["versions"][-1]["files"]["scenario.hon"])
    tab.expect(tab.page.locator(".safety")).to_have_text("Saved in this browser · downloaded")
    linked = visit((STORED / "link.txt").read_text(encoding="utf-8").strip())
    linked.has_in_text(stored["versions"][0]["files"]["scenario.hon"])


def test_a_version_that_a_release_left_unwritten_opens(visit):
    version = json.loads((STORED / "storage.json").read_bytes())["versions"][-1]
    entry = [f"hon-workshop version {version['id']} {version['time']}", json.dumps(version)]
    tab = visit("licences-python.txt")
    tab.page.evaluate("(entry) => localStorage.setItem(...entry)", entry)
    visit(beside=tab).has_in_text(version["files"]["scenario.hon"])


def test_the_storage_of_a_later_release_is_left_alone(visit):
    tab = visit("licences-python.txt")
    tab.page.evaluate(
        "new Promise((done) => (indexedDB.open('hon-workshop', 99).onsuccess = done))"
    )
    tab = visit(beside=tab)
    tab.expect(tab.page.locator(".banner-alarm")).to_contain_text("stored by a newer workshop")


def test_a_link_never_replaces_the_visitors_own_work(visit, server):
    tab = own_pack(visit)
    tab.page.goto(server.address + fragment({"scenario.hon": "# theirs\n"}))
    tab.has_in_text("# theirs")
    tab.type_at_the_end("# changed")
    tab.saved()
    tab.press("My packs")
    tab.expect(tab.dialog.locator(".listed")).to_have_count(2)
    tab.dialog.locator(".listed").last.click()
    tab.has_in_text("# mine")


def test_a_deleted_pack_goes_and_the_others_stay(visit):
    tab = own_pack(visit).loaded()
    tab.start_from("Escort")
    tab.says("Proved, with a proviso")
    tab.press("My packs")
    tab.press("Delete The Courier")
    tab.press("Delete it and all its versions")
    tab.expect(tab.dialog.locator(".listed strong")).to_have_text(["The Crossroads"])
    tab.has_in_text("# mine")


def test_a_pack_stays_deleted_after_a_reload_that_comes_before_that_is_written(visit):
    tab = own_pack(visit)
    tab.press("My packs")
    tab.press("Delete The Crossroads")
    with slow_disk(visit, tab):
        tab.press("Delete it and all its versions")
        tab.page.reload(wait_until="commit")
    tab.press("My packs")
    tab.expect(tab.dialog).to_contain_text("There are none yet.")
    tab.expect(tab.notices).to_be_empty()


def test_a_deletion_that_was_left_unwritten_spares_later_work(visit):
    tab = own_pack(visit)
    pack = tab.page.url.partition("#open=")[2]
    entry = [f"hon-workshop deletion {pack} 1", json.dumps({"id": pack, "time": 1})]
    tab.page.evaluate("(entry) => localStorage.setItem(...entry)", entry)
    tab.page.reload()
    tab.has_in_text("# mine")
    assert tab.page.evaluate("localStorage.length") == 0


def test_a_pack_that_python_has_not_read_is_listed_by_its_name(visit, server):
    server.python_may_load.clear()
    tab = own_pack(visit, fragment=fragment({"a.hon": 'scenario "The Mill":\n'}))
    tab.press("My packs")
    tab.expect(tab.dialog.locator(".listed strong")).to_have_text(["The Mill"])


def test_a_bad_link_gets_a_clear_message_and_leaves_the_work_open(visit, server):
    whole = fragment({"a.hon": os.urandom(300).hex()})
    bomb = urlsafe_b64encode(zlib.compress(b" " * 200_000_000, 9)).decode().rstrip("=")
    links = {
        whole[:-1]: "cut off or damaged",
        whole[:200]: "cut off or damaged",
        "#pack=": "cut off or damaged",
        fragment({"a.hon": 7}): "cut off or damaged",
        fragment({"../a.hon": ""}): "cannot be called “../a.hon”",
        fragment({"a.hon": ""}, version=2): "from a newer workshop",
        fragment({f"{n}.hon": "" for n in range(501)}): "5 MB and 500 files at most",
        f"#pack=1.{bomb}": "5 MB and 500 files at most",
        "#copy=Nowhere": "no scenario called “Nowhere”",
        "#open=someone": "To send someone a pack, use Share.",
    }
    tab = own_pack(visit)
    for link, message in links.items():
        tab.page.goto(server.address + link)
        tab.expect(tab.notices).to_contain_text(message)
        tab.press("Dismiss")
        assert tab.text().endswith("# mine")
    first_time = visit(whole[:200])
    first_time.expect(first_time.notices).to_contain_text("cut off or damaged")
    first_time.says("Proved")


def test_the_development_server_serves_the_build():
    command = [sys.executable, built().parent / "build.py", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = next(filter(None, (re.search(r"http://\S+/", it) for it in process.stdout)))[
                0
            ]
            page = build_opener(ProxyHandler({})).open(address).read()
            assert page == (built() / "index.html").read_bytes()
        finally:
            process.kill()
