"""A subfolder of a pack stands for that pack, as one of its files does."""

from support.files import findings, hon, save

FILES = {
    "mine/pack.hon": 'pack "Mine"\nvalue reach: number = 2\nexample "top":\n  then reach == 2\n',
    "mine/cards/one.hon": 'example "below":\n  then reach == 2\n',
    "mine/cards/two.hon": 'example "beside":\n  then reach > 1\n',
    "mine/others/theirs/pack.hon": 'pack "Theirs"\nexample "theirs":\n  then 1 < 2\n',
}


def test_the_whole_pack_is_read_and_only_the_subfolder_is_tested(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(FILES)
    assert findings("mine/cards") == findings("mine/cards", "mine") == []
    assert "Checked 3 files" in hon("check", "mine/cards").output
    assert "2 passed, 0 failed" in hon("test", "mine/cards").output


def test_a_subfolder_with_only_other_packs_does_not_bring_the_outer_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(FILES)
    assert "Checked 1 file:" in hon("check", "mine/others").output
