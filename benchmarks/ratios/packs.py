"""Made-up packs of any size."""

from pathlib import Path

from .measuring import ROOT

FAN_FILE = (ROOT / "tests/support/mill-road.hon").read_text(encoding="utf-8")

_VOCABULARY = """
kind soldier is unit:
  nerve: number = 3
value aim(shooter: soldier, target: soldier): number = shooter.nerve
event wound(target: soldier):
  subtract 1 from target.nerve
"""

_RULE = """
ability "Knack {n}":
  borne by soldier
  text "Aims better at close range, and may shrug off a wound."
  let reach = {n}
  state used: number = 0

  modify aim(self, target):
    only if distance(self, target) <= reach and target.nerve > used
    add 1 + used * 2

  after wound(target):
    only if target == self and used < 3
    for each other in every soldier where other.side == self.side:
      if distance(other, self) <= 1 or other.nerve == 0:
        add 1 to other.nerve
    add 1 to used
"""


def write_rules(folder: Path, lines: int) -> list[Path]:
    """A pack that requires nothing, in files of 100 abilities."""
    folder.mkdir()
    (folder / "pack.hon").write_text(f'pack "Knacks"\n{_VOCABULARY}', encoding="utf-8")
    count = -(-lines // _RULE.count("\n"))
    for first in range(0, count, 100):
        text = "".join(_RULE.format(n=n) for n in range(first, min(first + 100, count)))
        (folder / f"{first}.hon").write_text(text, encoding="utf-8")
    return sorted(folder.iterdir())


def write_scenarios(folder: Path, count: int) -> Path:
    """The fan file's scenario again and again, each in a file of its own."""
    head, keyword, scenario = FAN_FILE.partition("scenario ")
    folder.mkdir()
    (folder / "pack.hon").write_text(head, encoding="utf-8")
    for number in range(count):
        text = keyword + scenario.replace("The Old Mill", f"Mill {number}")
        # Or the prover would answer them all from memory.
        text = text.replace("crossed: 0..4", f"crossed: 0..{4 + number}")
        (folder / f"{number}.hon").write_text(text, encoding="utf-8")
    return folder
