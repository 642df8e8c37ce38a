"""Cases in which `hon` and the manual disagree. Each is compared only if it is on."""

RANKING_IF_A_SIDES_FACT = False
"""`hon build` crashes on the sheet of `most vp wins if vp(us) > 0`."""

ACTIONS_OF_A_LASTING_ABILITY = False
"""`hon` offers the actions of an ability that `lasts` after its bearer has been discarded."""

PHASE_LIFETIME_AT_END_OF_TURN = False
"""Set `at end of turn`, `until end of phase` lasts a whole turn. If off, a game stops there."""

ONCE_IN_AN_EXTEND = False
"""`hon` refuses `once per turn` in an `extend`, and the manual makes no such exception."""

ONCE_FOR_TWO_COPIES = False
"""`hon` counts a `once` for each copy, not each bearer. If off, a game stops where that shows."""

BEARERS_VALUE_IN_AN_EXTEND = False
"""In an `extend`, `hon` wants `reach(self)` for the ability's value that has no parameters."""

BEARERS_VALUE_TESTS_FOR_NONE = False
"""In a value that reads `self`, `hon` forgets that the ability's own state is not none."""

BEARERS_VALUE_IN_A_SECOND_COPY = False
"""In a second copy's clause, the value reads the first copy's state. If off, a game stops there."""

GUARD_WITH_NOTHING_TO_PICK = False
"""`hon` reads a guard, which may fail, though a parameter offers nothing. If off, a game stops."""

JUDGING_WITHOUT_A_DERIVED_FACTS_SOURCE = False
"""`judge` crashes without a fact that only a `report` line and an unread formula need."""

SCORE_READ_FOR_SOME_SIDES = False
"""If endings read only `vp(us)`, `hon` says that there is no fact `vp.uk`."""

INPUT_OF_A_ONE_LETTER_SIDE = False
"""`hon` reads `with missing(n) = 2` as being for every side, though a side is called `n`."""

CAMPAIGN_READS_A_TEAMS_TOTAL = False
"""`hon` refuses `"The Hill".vp(allies)`, and so `"The Hill".vp(s)` for a campaign's sides."""

LAST_TURN_WITH_A_LIFETIME = False
"""`hon` refuses `add 1 to last_turn until end of turn`."""

LOCAL_NAME_HIDES_ONE_FOR_EACH_SIDE = False
"""`hon` takes a clause's own name for the scenario's fact or state, if that takes a side."""
