from collections.abc import Iterator

from hon_dsl.checks.leaks.advice import Advice
from hon_dsl.checks.leaks.expressions import DECK_SIZE
from hon_dsl.checks.leaks.offers import END_PHASE, offers
from hon_dsl.checks.leaks.questions import Offer
from hon_dsl.checks.leaks.summaries import Summaries
from hon_dsl.checks.leaks.taint import Read
from hon_dsl.checks.memo import memoized
from hon_dsl.checks.play.budget import CHECK_INCOMPLETE, OverBudgetError
from hon_dsl.diagnostics import Code, Diagnostic, Note
from hon_dsl.model import Model, secrets
from hon_dsl.model.symbols import Definition, Fact, Pack
from hon_dsl.syntax import ast

CODE = Code(
    "secret-given-away",
    "warning",
    "What a side is offered or asked depends on a secret that it may not know.",
    """
    A side sees which actions it may take and which questions it is asked, so it can work out
    whatever decides those. A reported fact is asked of all the players. A side knows its own hand,
    and the secrets of its own pieces. Offer the action whatever the secret is, and look at the
    secret in its steps. If the rule is meant to let a side peek, silence the warning. A silence in
    a value, an event, a `modify` or a `forbid` makes what that line reads public for all that use
    it.
    """,
    bad="""
    kind crate:
      trapped: yes/no = no, secret unless opened
      opened: yes/no = no

    ability "Looter":
      action loot(box: crate):
        only if not box.trapped
        set box.opened to yes
    """,
    good="""
    kind crate:
      trapped: yes/no = no, secret unless opened
      opened: yes/no = no

    ability "Looter":
      action loot(box: crate):
        set box.opened to yes
        if box.trapped:
          hit(self)
    """,
)

_OR_SILENCE = f"If the side is meant to know, write `# hon: silence {CODE.word} because …`."


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    # Whose a secret is can rest on a line in any file, so one error could make a false alarm.
    if not _can_be_judged(model):
        return
    summaries, advice = Summaries(model, pack, CODE), Advice(model, pack)
    found: dict[object, Diagnostic] = {}
    by_actions: set[object] = set()
    try:
        for offer in offers(summaries, pack):
            for read in offer.leaks:
                if not (at := read.place) or (line := (at.span.source, at.span.line)) in by_actions:
                    continue
                # An action says more to the author than some question in another pack does.
                if line not in found or offer.is_an_action:
                    found[line] = _warning(summaries, offer, read, at, advice.on(offer, read, at))
                if offer.is_an_action:
                    by_actions.add(line)
    except OverBudgetError:
        message = "This pack is too large to be sure that it gives no secret away."
        place = (pack.source.header or pack.source.files[0]).span.first_line
        yield Diagnostic(CHECK_INCOMPLETE, place, message, "Split it into several packs.")
    yield from found.values()
    for node, read in summaries.declassified.items():
        yield Diagnostic(CODE, node.span, f"This gives away {_named(read)}.", _OR_SILENCE)


@memoized
def _can_be_judged(model: Model) -> bool:
    return not model.has_errors


def _warning(
    summaries: Summaries, offer: Offer, read: Read, place: ast.Node, remedy: str
) -> Diagnostic:
    meaning = summaries.model.meanings.get(offer.node)
    if meaning is END_PHASE:
        effect, note = "whether the phase can end, which every side sees", ""
    elif isinstance(offer.node, ast.Assume):
        effect, note = "which answers the players are offered for a fact", "This ties them."
    elif isinstance(meaning, Fact):
        effect, note = f"whether the players are asked for `{meaning}`", "This is the fact."
    elif offer.is_an_action:
        effect = f"whether `{offer.node.span.text}` is offered to a side that may not know it"
        note = "This is the action."
    else:
        effect, note = "what is asked of a side that may not know it", "This is the question."
    notes = []
    if read.node is not place:
        is_a_card = isinstance(read.secret, Definition)
        said = "This is in force only with the card." if is_a_card else "The secret is read here."
        notes.append(Note(read.node.span, said))
    if read.secret is DECK_SIZE and (removal := summaries.decks.removal()):
        notes.append(Note(removal.span, "This takes fewer cards from a deck if some are held."))
    if note and offer.node not in (place, read.node):
        notes.append(Note(offer.node.span, note))
    message = f"This gives away {_named(read)}, since that decides {effect}."
    return Diagnostic(CODE, place.span, message, f"{remedy} {_OR_SILENCE}", tuple(notes))


def _named(read: Read) -> str:
    if isinstance(read.secret, Definition):
        return f"that the {read.secret} is in the game"
    if read.secret is DECK_SIZE:
        return "what is in a hand, by the size of a deck"
    if read.secret in (secrets.HAND, secrets.DECK):
        return f"what is in a {read.secret}"
    return f"the secret `{read.secret}`"
