"""Random text that fits a rule of the grammar."""

from functools import cache

from hon_dsl.syntax.grammar import grammar, load_lark

NUMBERS = ["0", "1", "2", "3", "7", "90", "100000", "1000000000"]
_FIXED = {
    "NUMBER": NUMBERS,
    "DECIMAL": ["0.5", "1.5", "2.25", "999999999.5"],
    "COPIES": ["x0", "x2", "x1000000000"],
    "DIE": ["d0", "d1", "d6", "d1000000000"],
    "LONG_STRING": ['"""a\n  {b} \\"""\\\\"""'],
    "BROKEN": ["?"],
}


@cache
def _rules():
    """By name, each with the height of the smallest tree that it has."""
    rules, heights = {}, {}
    every = load_lark().rules
    for _ in every:
        grown = {
            rule: 1
            + max((rules[it.name][0][0] for it in rule.expansion if not it.is_term), default=0)
            for rule in every
            if rule not in heights and all(it.is_term or it.name in rules for it in rule.expansion)
        }
        if not grown:
            break
        heights |= grown
        for rule, height in grown.items():
            rules.setdefault(str(rule.origin.name), []).append((height, rule.expansion))
    return rules


def sentence(chance, rule, words, names, margin=""):
    """`words` and `names` are those to use, without quotes and with."""

    def terminals(symbol, room):
        choices = _rules()[symbol]
        lowest = chance.random() < 0.55 and not symbol.startswith("_")
        fitting = [it for it in choices if it[0] <= (choices[0][0] if lowest else room)]
        for each in chance.choice(fitting or choices[:1])[1]:
            yield from [each.name] if each.is_term else terminals(str(each.name), room - 1)

    pools = _FIXED | {"NAME": words, "STRING": names}
    pools["QUALIFIED_STRING"] = [f"{chance.choice(names)}.{chance.choice(names)}"]
    text, depth = "", 0
    for terminal in terminals(rule, chance.randint(8, 24)):
        if terminal in ("_INDENT", "_DEDENT"):
            depth += 1 if terminal == "_INDENT" else -1
        elif terminal == "_NEWLINE":
            text += "\n"
        else:
            text += margin + "  " * depth if text[-1:] in ("", "\n") else " "
            text += grammar().spellings.get(terminal) or chance.choice(pools[terminal])
    return text
