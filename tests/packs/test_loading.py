import pytest

from hon_dsl.compilation import Compilation


def make(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def found(*paths, **options):
    checked = Compilation.of(*paths, **options)
    assert [each.message for each in checked.diagnostics] == []
    return {(each.pack, each.name) for each in checked.declarations()}


def problems(*paths):
    return [(each.code.word, each.message) for each in Compilation.of(*paths).diagnostics]


def test_files_folders_and_loose_files_are_packs(tmp_path):
    make(tmp_path, {
        "one.hon": 'pack "One"\ncard "A"',
        "two/pack.hon": 'pack "Two"',
        "two/deep/b.hon": 'card "B"',
        "loose.hon": 'ability "C":\n  uses option "Camo"\n  uses card "D"',
        "also loose.HON.txt": 'card "D"',
        ".hidden/e.hon": "not rules",
        "notes.txt": "not rules",
    })  # fmt: skip
    assert found(tmp_path) == {("One", "A"), ("Two", "B"), ("(unnamed)", "C"), ("(unnamed)", "D")}


def test_a_file_of_a_folder_pack_is_read_with_its_pack_but_tested_alone(tmp_path):
    example = 'example "{}":\n  then reach == 2\n'
    make(
        tmp_path,
        {"pack.hon": 'pack "P"\nlet reach = 2', **{f"{n}.hon": example.format(n) for n in "ab"}},
    )
    assert [each.example.name for each in Compilation.of(tmp_path / "b.hon").test()] == ["b"]


def test_a_given_pack_replaces_the_bundled_one(tmp_path):
    fan = 'pack "Fan":\n  requires "Core"\nrule "R":\n  uses card "Mine"'
    make(tmp_path, {"core.hon": 'pack "Core"\ncard "Mine"', "fan.hon": fan})
    assert found(tmp_path) == {("Core", "Mine"), ("Fan", "R")}


def test_required_packs_are_found_elsewhere_but_not_listed(tmp_path):
    make(tmp_path, {
        "fan.hon": 'pack "Fan":\n  requires "Base"\nrule "R":\n  uses card "A"',
        "searched/base.hon": 'pack "Base"\ncard "A"',
        "searched/broken.hon": 'pack "Broken"\n???',
    })  # fmt: skip
    assert found(tmp_path / "fan.hon", search=[tmp_path / "searched"]) == {("Fan", "R")}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings(tmp_path, encoding, newline):
    make(tmp_path, {"a.hon": f'pack "P"{newline}card "Pont-l’Abbé"{newline}'.encode(encoding)})
    checked = Compilation.of(tmp_path)
    assert checked.declarations() == [("card", "Pont-l’Abbé", "P")]
    assert [it.code.word for it in checked.diagnostics] == ["not-unicode"] * (encoding == "cp1252")


@pytest.mark.parametrize(
    ("content", "code", "complaint"),
    [
        (b"PK\x03\x04rest", "unreadable", "a Word document"),
        (b"%PDF-1.7", "unreadable", "a PDF"),
        (b"\x00\x81\x8d", "unreadable", "unknown encoding"),
        (b"#" * 1_000_001, "limit", "larger than 1 MB"),
        (b'card "A"', "missing", "`pack` header"),
    ],
    ids=range(5),
)
def test_a_file_that_cannot_be_used_is_one_error(tmp_path, content, code, complaint):
    make(tmp_path, {"pack.hon": content, "b.hon": 'rule "R":\n  uses card "Declared there"'})
    [(found_code, message)] = problems(tmp_path)
    assert found_code == code
    assert complaint in message


def test_a_link_cannot_lead_out_of_the_folder(tmp_path):
    make(tmp_path, {"secret.txt": "password", "pack/pack.hon": 'pack "P"'})
    try:
        (tmp_path / "pack" / "a.hon").symlink_to(tmp_path / "secret.txt")
    except OSError:
        pytest.skip("links need a privilege here")
    [(code, message)] = problems(tmp_path / "pack")
    assert (code, "outside its folder" in message) == ("unreadable", True)


def test_a_path_that_does_not_exist(tmp_path):
    assert [code for code, _ in problems(tmp_path / "nothing.hon")] == ["unreadable"]
