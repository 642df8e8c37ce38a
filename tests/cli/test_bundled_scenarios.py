import pytest
from support.files import hon

COMMANDS = [["judge"], ["playtest"], ["sheet", "--out", "sheet.html"]]


@pytest.fixture(autouse=True)
def in_a_fan_pack(tmp_path, monkeypatch):
    hon("new", tmp_path / "mine")
    monkeypatch.chdir(tmp_path / "mine")


@pytest.mark.parametrize("command", COMMANDS, ids=lambda it: it[0])
@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("Juno Beech", ' Did you mean "Juno Beach"?'),
        ("The Crosroads", ' Did you mean "The Crossroads"?'),
        ("Zzyzx", ""),
    ],
)
def test_a_slip_gets_a_guess_from_the_authors_scenarios_or_the_bundled(command, typed, advice):
    run = hon(*command, typed)
    assert run.exit_code == 2
    assert run.stderr.splitlines()[1:] == [f'There is no scenario called "{typed}".{advice}']


def test_a_playtest_also_guesses_at_a_bundled_campaign():
    assert hon("playtest", "Carentan").stderr.endswith('Did you mean "Carentan Campaign"?\n')
