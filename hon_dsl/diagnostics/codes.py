"""The codes of reading and compiling a pack. Each lint declares its own, in `checks/`."""

from .record import Code

SYNTAX = Code(
    "syntax",
    "error",
    "A line is not written as the language expects.",
    """
    The message says what was expected at that point. The usual causes are a missing colon, a
    name without its quotes, `=` where a test needs `==`, and a line that is indented differently
    from its neighbours.

    A line that does not parse hides no other mistake, except that a name which appears on it, or
    in its block, is not reported as unknown.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      fact crossed: 0..4 "Counters on the far bank"
      victory:
        us if crossed = 4
        germany otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      fact crossed: 0..4 "Counters on the far bank"
      victory:
        us if crossed == 4
        germany otherwise
    """,
)

UNREADABLE = Code(
    "unreadable",
    "error",
    "A file cannot be opened, or is not text.",
    """
    A `.hon` file is plain text. If you wrote it in Word or WordPad, choose Save As, then Plain
    Text. Renaming a document or a PDF does not convert it.

    A link that leads out of its pack's folder is not followed, so that a stranger's pack cannot
    read your other files. Copy the file in instead.
    """,
)

NOT_UNICODE = Code(
    "not-unicode",
    "warning",
    "A file is not Unicode, so its accented letters may be misread.",
    """
    An older editor saves text in the code page of its own country, and the file does not say which
    that was. `hon` reads it as Windows-1252, which suits English, French and German. In a Polish or
    a Russian file, or one that is partly UTF-8, the wrong letters would reach the sheet.

    Open the file in the editor that wrote it, retype any word that looks wrong there, and save it
    as UTF-8. In Notepad, choose File, Save As, and then Encoding. In VS Code, click the encoding in
    the status bar, choose Reopen with Encoding until the words look right, and then Save with
    Encoding.
    """,
)

LIMIT = Code(
    "limit",
    "error",
    "A file, name, number or expression is too large.",
    """
    The limits keep every check quick, whoever wrote the pack. The message names the one that was
    passed. Split a large file, and name the parts of a long expression with `let`, `value` or
    `fact`.
    """,
    bad="let bounty = 5000000000",
    good="let bounty = 5000",
)

UNKNOWN_NAME = Code(
    "unknown-name",
    "error",
    "A name is not declared in this pack, or in any pack that it requires.",
    """
    Letter case, accents, spacing and punctuation do not matter in a quoted name, but its letters
    do. If the name belongs to another pack, add that pack to `requires`. If it is your own
    invention, declare it.
    """,
    bad="""
    card "Low Tide"

    rule "Spring tides":
      setup:
        remove "Low Tyde" from both decks
    """,
    good="""
    card "Low Tide"

    rule "Spring tides":
      setup:
        remove "Low Tide" from both decks
    """,
)

AMBIGUOUS_NAME = Code(
    "ambiguous-name",
    "error",
    "A name could mean several things.",
    """
    Two declarations fit the name equally well. Spell it exactly as one of them does, put its kind
    first, as in `option "Rope"`, or put its pack first, as in `"Rivers"."Rope"`.
    """,
    bad="""
    card "Low Tide"
    card "Low tide!"

    rule "Spring tides":
      setup:
        remove "low tide" from both decks
    """,
    good="""
    card "Low Tide"

    rule "Spring tides":
      setup:
        remove "low tide" from both decks
    """,
)

DUPLICATE_NAME = Code(
    "duplicate-name",
    "error",
    "A name is declared twice, or a line that may be written only once is repeated.",
    """
    A pack declares each name once for each kind, and a scenario has one `turns`, one `map` and one
    `victory`. The order of declarations never matters, so neither copy could be the one that
    counts.
    """,
    bad="""
    card "Low Tide"
    card "Low Tide"
    """,
    good="""
    card "Low Tide"
    card "High Tide"
    """,
)

TYPE_MISMATCH = Code(
    "type-mismatch",
    "error",
    "A value is of the wrong sort, such as a number where a yes or no is needed.",
    """
    A test has to come out as yes or no, an amount has to be a number, and so on. The message says
    what was found and what was wanted.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      fact crossed: 0..4 "Counters on the far bank"
      victory:
        us if crossed
        germany otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      fact crossed: 0..4 "Counters on the far bank"
      victory:
        us if crossed >= 1
        germany otherwise
    """,
)

DEPENDENCY_CYCLE = Code(
    "dependency-cycle",
    "error",
    "Packs, rules or values depend on each other in a circle.",
    """
    Nothing in a circle can be worked out first. The message shows it as a path, with the place
    of each link. Break any one of them.
    """,
    bad="""
    value morale: number = courage + 1
    value courage: number = morale - 1
    """,
    good="""
    value morale: number = courage + 1
    value courage: number = 2
    """,
)

MISPLACED = Code(
    "misplaced",
    "error",
    "A line or a word cannot be used where it stands.",
    """
    The line is well formed, but belongs somewhere else: a price on an ability, a die in a value
    that only looks at the game, or a guard below the step that it should guard.
    """,
    bad="""
    ability "Good boots":
      costs 10
    """,
    good="""
    option "Good boots":
      costs 10
    """,
)

MISSING = Code(
    "missing",
    "error",
    "A required line or detail is not there.",
    """
    A scenario needs `sides`, `turns` and `victory`, an example needs a `then`, and a new piece
    needs the attributes that have no default. The message shows a line to add.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      victory:
        draw otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      victory:
        draw otherwise
    """,
)

OUT_OF_RANGE = Code(
    "out-of-range",
    "error",
    "A number is not allowed there, such as turn 0 or a tile turned by 45 degrees.",
    """
    Turns count from 1, a tile turns by quarters, and a range has its smaller end first.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      map:
        row "C1-B" turned 45
      victory:
        draw otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      map:
        row "C1-B" turned 90
      victory:
        draw otherwise
    """,
)
