"""What was written against a release, or saved with it, still works."""

import hashlib
import json
import shutil
import subprocess
import sys

import pytest
from support import ROOT
from support.corpus import COMING, RELEASES, SUMS, commands, sums
from support.terminal import environment

import hon_dsl
from hon_dsl.bundled import RELEASE
from hon_dsl.codegen.digests import of_definition
from hon_dsl.compilation import Compilation
from hon_dsl.runtime import Seeded

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
FROZEN = [each for each in RELEASES if each != COMING or (each / SUMS).exists()]
RECORDS = sorted(each for release in RELEASES for each in release.glob("records/*"))


def lost(then, now, place=""):
    """The places at which `now` no longer says what `then` did. It may say more."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            yield from lost(value, now[key], f"{place}.{key}") if key in now else [f"{place}.{key}"]
    elif isinstance(then, list) and isinstance(now, list) and all(type(it) is dict for it in then):
        left = iter(now)
        for number, record in enumerate(then):
            if all(any(lost(record, each)) for each in left):
                yield f"{place}[{number}]: {record}"
                return
    elif json.dumps(then) != json.dumps(now):
        yield f"{place}: {then!r} is now {now!r}"


def test_an_output_may_gain_but_not_lose_or_change():
    then = {"rows": [{"n": 1}, {"n": 2}], "at": [1, 2]}
    assert not any(lost(then, {"rows": [{"n": 1, "m": 0}, {}, {"n": 2}], "at": [1, 2], "new": 0}))
    for changed in ({"rows": [{"n": 1}]}, {"rows": [{"n": True}, {"n": 2}]}, {"at": [1, 2, 3]}):
        assert any(lost(then, then | changed))
    assert any(lost(then, {"rows": then["rows"]}))


def test_the_coming_release_has_a_corpus_and_a_changelog():
    assert COMING in RELEASES
    assert f"\n## {RELEASE}" in (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("release", FROZEN, ids=lambda path: path.name)
def test_its_corpus_is_unedited(release):
    assert sums(release) == (release / SUMS).read_text(encoding="utf-8")


@each_release
def test_its_commands_end_as_they_did_and_give_the_same_json(release, tmp_path):
    shutil.copytree(release, tmp_path, dirs_exist_ok=True)
    for command in commands(release):
        done, data = command.run(tmp_path)
        assert done.exit_code == command.status, (command, done.output)
        if command.output:
            frozen = json.loads((release / "outputs" / command.output).read_bytes())
            assert list(lost(frozen, data)) == [], command


@each_release
def test_its_program_runs(release):
    done = subprocess.run(
        [sys.executable, "-B", "program.py"], cwd=release, env=environment(), capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize("folder", RECORDS, ids=lambda path: f"{path.parts[-3]}-{path.name}")
def test_its_recorded_games_replay(folder):
    release, pack, records = folder.parents[1], folder.name, sorted(folder.glob("*.json"))
    assert records
    with hon_dsl.check(*[release / "packs" / pack] * (pack != "bundled")).rulebook() as rules:
        for path in records:
            game = rules.replay(path.read_bytes(), Seeded())
            assert game.view()["result"] == json.loads(path.read_bytes())["view"]["result"]
            assert game.result or game.actions()


def test_rules_of_equal_rank_are_offered_in_the_order_that_seeded_games_know():
    # Renaming a class or a field of the syntax tree would move the digests. The sum is 0.1's own.
    model = Compilation.of(RELEASES[0] / "packs").model
    digests = sorted(of_definition(each) for each in model.definitions if each.pack.given)
    assert hashlib.sha256("".join(digests).encode()).hexdigest()[:12] == "a47b5f625da6"
