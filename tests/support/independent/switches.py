"""Cases in which `hon` and the manual disagree. Each is compared only if it is on."""

BEARERS_VALUE_IN_AN_EXTEND = False
"""In an `extend`, `hon` wants `reach(self)` for the ability's value that has no parameters."""

BEARERS_VALUE_TESTS_FOR_NONE = False
"""In a value that reads `self`, `hon` forgets that the ability's own state is not none."""

GUARD_WITH_NOTHING_TO_PICK = False
"""`hon` reads a guard, which may fail, though a parameter offers nothing. If off, a game stops."""
