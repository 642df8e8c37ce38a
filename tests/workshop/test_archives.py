"""Dropped files get the report of the command line, diagnostic for diagnostic."""

import io
import json
import shutil
import textwrap
import zipfile

import pytest
from support.files import hon, save
from support.workshop import ENDLESS, PATIENCE, Refusal, ask, fragment

from hon_dsl.bundled import RULES
from hon_dsl.checks import all_codes

CLUB = 'pack "Club":\n  requires "Core"\n'
SMALL = 'scenario "Pont-l\'Abbé":\n  sides us, germany\n  turns 3\n  fact a: yes/no\n  victory:\n    us if a\n    germany otherwise\n'  # noqa: E501


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def bad_examples():
    return {word: textwrap.dedent(code.bad) for word, code in all_codes().items() if code.bad}


def report_in(tab):
    # This one wait covers a check of every pack, and there may be a hundred.
    tab.expect(tab.dialog.locator(".summary")).to_be_visible(timeout=6 * PATIENCE)
    return tab.downloaded("Download the report").read_text(encoding="utf-8")


def report_of_the_command():
    """Without its advice on commands to run."""
    done = hon("check", "--each", ".")
    return done.stdout + done.stderr[done.stderr.index("By pack:") :]


def give(tab, name, data):
    tab.press("Open or check files")
    tab.page.get_by_label("Choose files or a zip").set_input_files(
        {"name": name, "mimeType": "application/zip", "buffer": data}
    )


def test_the_bundled_packs_and_every_bad_example_get_the_same_report(visit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(RULES, "rules")
    save({f"bad/{word}.hon": text for word, text in bad_examples().items()})
    save({
        "odd/notepad.hon.txt": SMALL.replace("\n", "\r\n").encode("utf-16"),
        "odd/western.hon": SMALL.encode("cp1252"),
        "odd/word.hon.docx": b"PK\x03\x04",
        "odd/large.hon": b"#" * 3_000_000,
        "odd/picture.png": b"\x89PNG",
        "odd/__MACOSX/._a.hon": b"\0\5\26\7",
    })  # fmt: skip
    wanted = report_of_the_command()
    assert all(f"[{word}]" in wanted for word in bad_examples())
    tab = visit()
    tab.press("Open or check files")
    tab.page.get_by_label("Choose files or a zip").set_input_files(
        shutil.make_archive(tmp_path.parent / tmp_path.name, "zip", tmp_path)
    )
    assert report_in(tab) == wanted


def test_an_open_pack_has_the_diagnostics_of_the_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for word, text in bad_examples().items():
        files = {
            f"{word}/in/a.hon": text,
            f"{word}/own/pack.hon": CLUB,
            f"{word}/own/deep/b.hon": SMALL,
        }
        save(files)
        wanted = json.loads(hon("check", "--format", "json", word).stdout)
        found = ask("prove", files=files)["problems"]
        assert [
            {key: each[key] for key in one} for each, one in zip(found, wanted, strict=True)
        ] == wanted


def test_each_bad_example_is_marked_in_the_page_as_natively(visit):
    tab = visit(fragment({"a.hon": ""})).loaded()
    for text in bad_examples().values():
        problems = ask("prove", files={"a.hon": text})["problems"]
        errors_first = sorted(problems, key=lambda it: it["severity"])
        tab.write(text)
        tab.expect(tab.page.locator(".problems:not([inert]) .message")).to_have_text(
            [it["message"].replace("`", "") for it in errors_first]
        )


def test_a_folder_is_checked_and_a_pack_in_it_opens(visit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(
        {
            "club/good/pack.hon": CLUB,
            "club/good/a.hon": SMALL.encode("cp1252"),
            "club/bad.hon": "turns",
        }
    )
    tab = visit()
    tab.press("Open or check files")
    tab.page.get_by_label("Choose a folder").set_input_files(tmp_path / "club")
    assert report_in(tab) == report_of_the_command()
    tab.press("Open club/good")
    tab.has_in_text(SMALL)
    tab.expect(tab.notices).to_contain_text("a.hon")
    tab.expect(tab.page.locator(".files [aria-pressed]")).to_have_text(["a.hon", "pack.hon"])


def test_files_can_be_dropped_on_the_editor_without_changing_its_text(visit):
    tab = visit()
    before = tab.text()
    holding = """text => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "a.hon"));
      return transfer;
    }"""
    dropped = tab.page.evaluate_handle(holding, SMALL)
    tab.editor.dispatch_event("drop", {"dataTransfer": dropped})
    tab.expect(tab.dialog).to_contain_text("Checked 1 pack (1 file)")
    assert tab.text() == before


def test_a_download_opens_again_and_a_cut_off_one_is_explained(visit):
    tab = visit()
    tab.type_at_the_end("# é")
    text, data = tab.text(), tab.downloaded().read_bytes()
    other = visit()
    give(other, "mine.zip", data[:-30])
    other.expect(other.dialog).to_contain_text("mine.zip is cut off or damaged")
    other.press("Close")
    give(other, "mine.zip", data)
    other.press("Open it")
    other.has_in_text(text)
    other.expect(other.page.locator(".safety")).to_have_text("Saved in this browser · downloaded")


def test_a_pack_that_has_to_be_stopped_fails_and_the_rest_are_checked(visit):
    tab = visit()
    tab.page.clock.install()
    give(tab, "all.zip", zipped({"a.hon": SMALL, "b.hon": ENDLESS, "c.hon": SMALL}))
    tab.expect(tab.dialog).to_contain_text("Checked 1 of 3")
    tab.page.clock.fast_forward(61_000)
    tab.expect(tab.dialog.locator(".summary")).to_contain_text("b.hon: 1 error")
    tab.expect(tab.dialog.locator(".summary")).to_contain_text("Checked 3 packs")


def with_a_password(data):
    at = data.index(b"PK\1\2") + 8
    return data[:at] + b"\1" + data[at + 1 :]


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: zipped({f"{n}.hon": " " * 10**6 for n in range(60)}), "or 50 MB"),
        (lambda: zipped({f"{n}.hon": "" for n in range(20_001)}), "more than 20,000 files"),
        (lambda: zipped({"../a.hon": ""}), "outside its folder"),
        (lambda: zipped({"/a.hon": ""}), "outside its folder"),
        (lambda: zipped({"C:\\a.hon": ""}), "outside its folder"),
        (lambda: zipped({"a/" * 99 + "a.hon": ""}), "folders more than 32 deep"),
        (lambda: zipped({"a.hon": "", "a.hon/b.hon": ""}), "Two things are called"),
        (lambda: zipped({"a" * 999 + ".hon": ""}), "not a name that a file can have"),
        (lambda: zipped({"a.hon": ""}, zipfile.ZIP_BZIP2), "packed in an unusual way"),
        (lambda: with_a_password(zipped({"a.hon": ""})), "has a password"),
        (lambda: zipped({"a.hon": SMALL}, zipfile.ZIP_STORED).replace(b"us", b"US"), "damaged"),
        (lambda: b"", "cut off or damaged"),
        (lambda: zipped({"a.txt": ""}), "no .hon files"),
    ],
)  # fmt: skip
def test_a_zip_beyond_the_limits_gets_a_clear_message(make, said):
    refusal = ask("receive", make(), names=["a.zip"])
    assert isinstance(refusal, Refusal) and said in refusal


def test_several_zips_are_kept_apart():
    data = zipped({"pack.hon": CLUB})
    assert ask("receive", data, data, b"", names=["a.zip", "b.ZIP", "c.hon"]) == ["a", "b", "c.hon"]
