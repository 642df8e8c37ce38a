"""Small changes that have a fair chance of leaving a pack free of errors."""

import re

from ...fuzzing.mutation import mutant as wild_mutant

_TOKEN = re.compile(r'"(?:\\.|[^"\\\n])*"|\w+|[<>=!]=|\.\.|\S')
_ALIKE = [
    group.split("|")
    for group in [
        "+|-|*|/",
        "==|!=|<|<=|>|>=|in|not in",
        "and|or",
        "yes|no|none",
        "before|after|instead of|forbid",
        "first|last|count|sum|distinct|min|max",
        "add|subtract|remove",
        "ability|option|rule",
        "setup|order|activation|supply",
        "number|space|side|position|interspace|text|piece|unit|number or none|list of number",
        "self|nobody|nowhere|none|[]|initiative|turn",
        "side|position|spaces|tile|name|price|in_play",
        "0|1|2|7|-1|1000000000|[]|none|(roll d6)|(roll 0 d6)|turn|(1 - turn)",
    ]
]


def mutant(chance, text):
    if chance.random() < 0.3:
        return wild_mutant(chance, text).decode(errors="replace")
    tokens = list(_TOKEN.finditer(text))
    while True:
        old = chance.choice(tokens)
        alike = [it for group in _ALIKE if old[0] in group for it in group]
        if not alike and (old[0][0] == '"' or old[0].isidentifier()) and chance.random() < 0.1:
            near = (it[0] for it in tokens if abs(it.start() - old.start()) < 200)
            alike = [
                it for it in near if it.isidentifier() == old[0].isidentifier() and len(it) > 1
            ]
        if alike and (new := chance.choice(alike)) != old[0]:
            return text[: old.start()] + new + text[old.end() :]
