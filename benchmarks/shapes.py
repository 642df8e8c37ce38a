"""Files that strain one thing each.

A shape is a text in which each `«…»` is repeated until the file is large enough. Inside it, `§` is
the number of the repeat and `¶` the next number. Outside, `§` is how many
there are.
"""

# ruff: noqa: E501

import re

_SCENARIO = 'scenario "S":\n  sides a, b\n  turns 6\n'
_FALLBACK = "  victory:\n    a otherwise\n"
_RULE = 'rule "R":\n  always\n'
_SETUP = f"state x: number = 0\n{_RULE}  setup:\n"
_EXAMPLE = 'example "e":\n'
_ENDLESS = "event spin:\n  repeat 900 times:\n    repeat 900 times:\n      idle()\nevent idle\n"
_LONG = "abcdefghij" * 18
_TILES = "".join(
    "    row " + ", ".join(f'"T{row}-{column}"' for column in range(20)) + "\n" for row in range(20)
)
_MAP = f"{_SCENARIO}{_FALLBACK}  map:\n{_TILES}"

_TEXT = {
    "blank lines": "«\n»",
    "comments": "«# §\n»",
    "empty comments": "«#\n»",
    "silences": '«# hon: silence duplicate-entry because §\ncard "§"\n»',
    "one silence of many codes": "# hon: silence «duplicate-entry, »victory-unproved because so\n",
    "one long word": "«a»",
    "one long text": 'card "C":\n  text """«word {x} \n»"""\n',
    "stray characters": "«?»",
    "stray lines": "«?\n»",
    "unclosed quotes": '«card "§\n»',
    "unclosed long texts": "«text “““ §\n»",
    "curly quotes": "«“a »",
    "escaped quotes": '"«\\"»',
    "opening guillemets": "«\N{DOUBLE LOW-9 QUOTATION MARK}a\\”»",
    "unclosed brackets": "«let a§ = (1 +\n»",
    "opening brackets": "let a = «(»",
    "closing brackets": "«)\n»",
    "nested mistakes": "«if a:\n if a:\n  if a:\n»",
    "wide margin": f'rule "R":\n{" " * 5000}uses card "a",\n«{" " * 2}1,\n»',
    "continued line": f'{_RULE}  text "a",\n«    "§",\n»    "z"\n',
    "trailing spaces": "#\n« »",
    "empty blocks": '«rule "§":\n»',
    "unindented block": 'rule "R":\n«always\n»',
    "long head, unindented block": 'rule "R"(«p§, »z):\n«always\n»',
    "missing colons": '«rule "§"\n  always\n»',
    "misaligned lines": f"{_RULE}«    always\n   always\n»",
    "mistakes under mistakes": "«?:\n  always\n  ?\n»",
    "keywords as names": f"{_SETUP}«    set set to to\n»",
}
_EXPRESSIONS = {
    "flat sum": "value v: number = 1«+1»\n",
    "many sums": "«value v§: number = " + "+".join("1" * 100) + "\n»",
    "flat list": "value v: list of number = [1«,1»]\n",
    "flat list of words": "let a = 1\nvalue v: list of number = [a«,a»]\n",
    "flat list of unknown words": "value v: list of number = [a«,a»]\n",
    "many arguments": "value v: number = max(1«,§»)\n",
    "many parameters": "value v(z: number«, p§: number»): number = 1\n",
    "many patterns": f"event e(z: number«, p§: side»)\n{_RULE}  forbid e(z«, p§»)\n",
    "deep tests": f"{_RULE}«  forbid end_phase:\n    only if {' and '.join(['turn>§'] * 60)}\n»",
    "deep lists": "«value v§: number = count(" + "[" * 48 + "turn" + "]" * 48 + ")\n»",
    "deep comparisons": f'{_RULE}«  require {"(" * 24}(turn > §){" in [yes, no])" * 24} "m"\n»',
    "nested memberships": "terms t: a, b\nvalue f(x: yes/no): t = a\n"
    f'{_RULE}«  require {"f(" * 45}turn > §{") in [a, b, a]" * 45} "m"\n»',
    "ever deeper types": f"{_SETUP}    let a0 = 1\n«    let a¶ = [a§]\n»",
    "large constants": "«let a§ = (1..999) - (500..1400)\n»",
    "constants in text": '«let a§ = 1\ncard "§":\n  text "{a§}"\n»',
    "long constant in text": 'let a = "«word »"\ncard "C":\n  text "«{a}»"\n',
}
_DECLARATIONS = {
    "cards": '«card "§"\n»',
    "duplicates": '«card "a"\n»',
    "near duplicates": '«card "a±"\n»rule "R":\n«  uses card "A"\n»',
    "unknown names": f'«card "{_LONG}§"\n»{_RULE}«  uses card "§{_LONG[::-1]}"\n»',
    "unknown values": "«value v§: number = w§\n»",
    "unknown attributes": "«kind k§:\n  a§: number\nvalue v§(u: unit): number = u.b§ + c§\n»",
    "aliases": 'card "C":\n«  alias "§"\n»',
    "requires": '  requires "Core"«, "§"»\n',
    "terms": f"terms t: z«, t§»\nstate s: t = z\n{_RULE}«  forbid end_phase: only if s == t§\n»",
    "kinds": "«kind k§:\n  a: number = 1\n»",
    "tests of kinds": f"«kind k§\n»event e(p: piece)\n{_RULE}  forbid e(p):\n«    only if p is not k§\n»",
    "attributes": "kind k:\n«  a§: number = 1\n»event e:\n«  create k\n»",
    "missing attributes": "kind k:\n«  a§: number\n»event e:\n«  create k\n»",
    "lookalike attributes": "kind k:\n«  a÷: number = 1\n»",
    "chain of kinds": "kind k0\n«kind k¶ is k§\n»",
    "chain of kinds, backwards": "«kind k§ is k¶\n»kind k§\n",
    "ring of kinds": "«kind k§ is k¶\n»kind k§ is k0\n",
    "chain of constants": "«let a§ = a¶\n»let a§ = 1\n",
    "chain of deep constants": "«let a§ = a¶" + "+0" * 100 + "\n»let a§ = 1\n",
    "chain of values": f"«value v§: number = v¶\n»value v§: number = 1\n{_EXAMPLE}  then v0 == 1\n",
    "ring of values": "«value v§: number = v¶\n»value v§: number = v0\n",
    "small rings": "«value v§: number = v§\n»",
    "rules on a chain": '«value v§: number = v¶\nrule "§":\n  require v§ > 0 "m"\n»let v§ = 1\n',
    "chain of events": f"«event e§:\n  e¶()\n»event e§\n{_EXAMPLE}  when e0()\n  then yes\n",
    "chain of uses": f'«rule "§":\n  uses rule "¶"\n»rule "§"\n{_EXAMPLE}  uses rule "0"\n  then yes\n',
    "ring of uses": '«rule "§":\n  uses rule "¶"\n»rule "§":\n  uses rule "0"\n',
    "chain of modules": '«rule "§":\n  state s: number = 1\n  require "¶".s > 0 "m"\n»'
    'rule "§":\n  state s: number = 1\n',
    "chain of overrides": 'value v: number = 1\n«rule "§":\n  overrides "¶"\n  modify v: set §\n»rule "§"\n',
    "chain of counters": '«made up "§": "¶"\n»made up "§": unit\n',
    "clashing sets": 'value v: number = 1\n«rule "§":\n  always\n  modify v: set §\n»',
    "clauses": f'event e\n{_RULE}«  after e: tell "§"\n»{_EXAMPLE}  when e()\n  then yes\n',
    "actions": '«ability "§":\n  action go: tell "a"\n»'
    f"{_EXAMPLE}  given u: unit, side a\n«  when u does go()\n»  then refused\n",
}
_STEPS = {
    "lets": f"{_SETUP}«    let a§ = 1\n»",
    "narrowed lets": "event e(p: piece):\n«  let a§ = p\n  only if a§ is unit\n»",
    "guards": f"{_SETUP}«    only if x != §\n»",
    "steps": f"{_SETUP}«    add 1 to x\n»",
    "else if": f"{_SETUP}    if x == 0: set x to 1\n«    else if x == §: set x to 1\n»",
    "choices": f"{_SETUP}«    choose c§: side at random\n»",
    "choices under if": f"{_SETUP}    if x == 0:\n«      choose c§: side at random\n»",
    "removed cards": f'«card "§"\n»{_SETUP}    remove "0"«, "§"» from both decks\n',
}
_SCENARIOS = {
    "scenarios": '«scenario "§":\n  sides a, b\n  turns 6\n  victory:\n    a if turn > 6\n»',
    "sides": 'scenario "S":\n  sides z«, s§»\n  turns 1\n  victory:\n«    s§ if turn == §\n»',
    "unknown sides": 'scenario "S":\n  sides z«, s§»\n  turns 1\n  victory:\n«    t§ if yes\n»',
    "facts": f"{_SCENARIO}«  fact f§: 0..9\n»  victory:\n    a if f0 > 1\n",
    "chain of facts": f"{_SCENARIO}«  fact f§: 0..9 = f¶\n»  fact f§: 0..9\n  victory:\n"
    '    a if f0 > 1\n    b otherwise\n  example "e":\n    given f§ = 2\n    then a wins\n',
    "unsafe facts": f"{_SCENARIO}{_FALLBACK}  fact x: 0..9\n«  fact f§: 0..1 = x\n»",
    "victory lines": f"{_SCENARIO}  fact x: 0..100000\n  victory:\n«    a if x == §\n»",
    "conflicting lines": f"{_SCENARIO}  victory:\n«    a if turn < ¶\n    b major if turn > §\n»",
    "assumptions": f"{_SCENARIO}{_FALLBACK}  fact x: 0..9\n«  assume 9 / x != §\n»",
    "parts": f"{_SCENARIO}{_FALLBACK}«  part ‡ lasts 2 turns once turn > 1\n»",
    "late moments": f'{_SCENARIO}{_FALLBACK}«  at end of turn 7: tell "§"\n»',
    "hard arithmetic": '«scenario "§":\n  sides a, b\n  turns 1\n'
    + "".join(f"  fact {it}: 1..100000\n" for it in "xyz")
    + "  victory:\n    a if x*x*x + y*y*y != z*z*z + §\n»",
    "squared facts": f"{_SCENARIO}  fact f0: 2..9\n«  fact f¶: 0..9 = f§ * f§\n»{_FALLBACK}",
    "squared assumptions": f"{_SCENARIO}{_FALLBACK}  fact f0: 3..3\n«  fact f¶: 0..9\n  assume f¶ == f§ * f§\n»",
    "scaled facts": f"{_SCENARIO}  fact f0: 2..9\n«  fact f¶: 0..9 = f§ * 1000000000\n»{_FALLBACK}",
    "squared lets": f"{_SETUP}    let a0 = 3\n«    let a¶ = a§ * a§\n»    only if a§ > 1\n",
    "powers": f"{_SCENARIO}  fact x: 1..99\n  fact y: 1..99\n  victory:\n"
    f"«    a if {'*'.join(['(x+y+§)'] * 40)} > 7\n»",
    "army lines": f'{_SCENARIO}{_FALLBACK}  army a costs 1:\n«    unit "§" costs 1\n»',
    "formations": f'formation "F":\n«  unit "§"\n»{_SCENARIO}{_FALLBACK}  army a:\n«    formation "F"\n»',
    "one formation in many armies": 'formation "F":\n'
    + '  unit "U"\n' * 900
    + '«scenario "§":\n  sides a, b\n  turns 1\n  army a:\n    formation "F"\n'
    + f"{_FALLBACK}»",
    "named pieces": f'{_SCENARIO}{_FALLBACK}  map:\n«    place unit "U§"\n»'
    '«  require named("u§").in_play "m"\n»',
    "map tiles": f'{_SCENARIO}{_FALLBACK}  map:\n«    row "§"\n»',
    "zones": f"{_MAP}«    zone z§ on (1,1) to (140,140)\n»",
    "zones on tiles": f'{_MAP}    zone z on "T0-0"«, "t1-1"»\n',
    "placed pieces": f"{_MAP}«    place unit at (1, 1)\n»",
    "large maps": f'«scenario "§":\n  sides a, b\n  turns 1\n{_FALLBACK}  map:\n'
    + "    row "
    + ",".join(['"a"'] * 400)
    + '\n    zone z on "a"\n    place unit at (1, 1)\n»',
    "campaign": '«scenario "§":\n  sides s§, b\n  turns 1\n  victory:\n    b otherwise\n»'
    'campaign "C":\n«  play "§"\n»',
}
_EXAMPLES = {
    "examples": '«card "§"\nexample "§":\n  then yes\n»',
    "example lines": f'{_SCENARIO}{_FALLBACK}  example "e":\n«    then yes\n»',
    "given pieces": f"{_EXAMPLE}«  given u§: unit at (1, 1)\n»  then yes\n",
    "endless examples": f'{_ENDLESS}«example "§":\n  when spin()\n  then yes\n»',
    "costly lines": f"{_EXAMPLE}«  then count(n for n in 1..300000) > 0\n»",
}  # fmt: skip

SHAPES = _TEXT | _EXPRESSIONS | _DECLARATIONS | _STEPS | _SCENARIOS | _EXAMPLES


def _marks(number: int, digits: str) -> str:
    return "".join(digits[int(each)] for each in str(number))


def _repeat(text: str, count: int) -> str:
    """`‡` counts from 2. `±` differs only in punctuation, and `÷` only in letters beyond ASCII."""
    if not re.search("[§¶‡±÷]", text):
        return text * count
    return "".join(
        text.replace("§", str(n))
        .replace("¶", str(n + 1))
        .replace("‡", str(n + 2))
        .replace("±", _marks(n, "-+*/.,;:!?"))
        .replace("÷", _marks(n, "бвгджзклмн"))
        for n in range(count)
    )


def repeated(shape: str, count: int) -> str:
    text = re.sub("(?s)«(.*?)»", lambda it: _repeat(it[1], count), SHAPES[shape])
    header = 'pack "Test"' + (":" if text.startswith(" ") else "")
    return f"{header}\n{text.replace('§', str(count))}"


def of_size(shape: str, size: int) -> bytes:
    """As near to that many bytes as it gets without going over."""
    fixed, count = len(repeated(shape, 0).encode()), 10
    for attempt in range(20):
        data = repeated(shape, count).encode()
        if attempt > 1 and len(data) <= size:
            break
        count = max(1, int(count * 0.998 * (size - fixed) / (len(data) - fixed)))
    return data
