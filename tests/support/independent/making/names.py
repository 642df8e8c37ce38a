"""Legal names that mean something to Python or to the generated code, or that look alike."""

import keyword

# As an attribute, `with` would start an ability in a `create` line.
_NOT_FREE = {"and", "or", "not", "if", "none", "with"}
_OTHERS = """
    len list tuple range int bool str dict object isinstance print id type next iter map zip sorted
    super property exec getattr frozenset enumerate reversed float slice
    game rt this bearer held history run refusal names kinds module about attributes bearings word
    mro layout dry_run clock board roster value_ result rules cells l i o u
    class_ def_ game_ _game __init__ __class__ _x __x x_ x__ a_b a__b ab class_2 game_2
    été ete étè über uber größe grosse ñ n класс 名前 a
    score lost major state text source setup event terms modify before after example
"""
WORDS = sorted(({each.lower() for each in keyword.kwlist} - _NOT_FREE) | set(_OTHERS.split()))
TITLES = [
    "class", "None", "Game", "rt", "names", "kinds", "__init__", "con", "index", "Any", "Piece",
    "10.5 cm", "105 cm", "Été", "Ete", "Класс", "Другой", "名前", "Charge!", "Charge?",
    "a b", "a_b", 'The "Fox"', "C:\\Users\\N{x}", "it's", "{0} %s", "<b>*x*</b>", "# no",
    "1st", "...", "RULES",
]  # fmt: skip


def unused(chance, pool, taken):
    """One that is not taken, with a number after it if need be."""
    name = stem = chance.choice(pool)
    number = 1
    while name in taken:
        number += 1
        name = chance.choice(pool) if number < 6 else f"{stem}_{number}"
    return name
