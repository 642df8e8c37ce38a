"""A limit on work that could grow with the square of a pack's size."""

from hon_dsl.diagnostics import Code

CHECK_INCOMPLETE = Code(
    "check-incomplete",
    "warning",
    "The pack is too large or too intricate to check fully, so mistakes may be missed.",
    """
    Finding rules that clash means comparing them in pairs, and finding out whether a scenario can
    be played or gives a secret away means following all that it uses. Each has a budget, which
    rules that people write stay far below. Split the pack, or simplify the guards of the rules that
    set one value.
    """,
    bad="""
    rule "Odd weather":
      modify movement(u):
        let a = u.steps
        let b = u.printed_defence
        let c = u.printed_movement
        only if a > 0 and b > 0 and c > 0 and a * a * a + b * b * b == c * c * c
        set to 1
      modify movement(u):
        set to 2
    """,
    good="""
    rule "Odd weather":
      modify movement(u):
        only if u.steps == 1
        set to 1
      modify movement(u):
        only if u.steps > 1
        set to 2
    """,
)

_STEPS_A_PACK = 1_000_000


class OverBudgetError(Exception):
    pass


class Budget:
    """The budget counts steps, not seconds, so that every machine gets as far."""

    def __init__(self, steps: int | None = None) -> None:
        self._left = steps or _STEPS_A_PACK

    def spend(self, steps: int = 1) -> None:
        self._left -= steps
        if self._left < 0:
            raise OverBudgetError
