"""What a check says of its proofs."""

from collections.abc import Iterable
from typing import NamedTuple

from hon_dsl.diagnostics import Diagnostic, codes, listing, plural
from hon_dsl.diagnostics.escaping import printable
from hon_dsl.diagnostics.wording import abridged
from hon_dsl.model import Model
from hon_dsl.syntax import ast

from .premises import Premise, premises_of
from .proof import Proof
from .proving import proofs_of
from .witness_text import written_range

_ADVICE = (
    "  help: Nothing makes the rules keep to that. If they may not, "
    "widen the range or drop the `assume`, and check again."
)
_MOST_LISTED = 50
_LONGEST_PREMISE = 200


class Summary(NamedTuple):
    proved: int
    conditions: list[str]
    """For each proof that rests on what the rules could break, a sentence that says what."""
    unproved: list[str]
    campaigns: int = 0
    """How many campaigns have a table that is proved. `proved` counts only scenarios."""

    def __str__(self) -> str:
        which = plural(self.proved, "scenario")
        if self.unproved:
            which = f"{self.proved} of {self.proved + len(self.unproved)} scenarios"
        if self.campaigns:
            which = f"{which} and " * bool(self.proved) + plural(self.campaigns, "campaign")
        claim = f"Proved for {which}: every ending has exactly one result."
        return "\n".join(
            [claim] * bool(self.proved or self.campaigns)
            + explained(self.conditions)
            + _abridged(self.unproved)
        )


def explained(conditions: list[str]) -> list[str]:
    return _abridged(conditions) + [_ADVICE] * bool(conditions)


def _abridged(lines: list[str]) -> list[str]:
    return [printable(f"  {each}") for each in abridged(lines, _MOST_LISTED)]


def may_claim_proofs(diagnostics: Iterable[Diagnostic]) -> bool:
    """A warning may be about something that stops a game, so only a clean check claims a proof."""
    return all(each.code is codes.NOT_UNICODE for each in diagnostics)


def summary_of(model: Model) -> Summary:
    """This sums up the proofs of the given packs, which have no errors but silenced ones."""
    proofs = [it for pack in model.packs if pack.given for it in proofs_of(model, pack)]
    proved = [each for each in proofs if each.gives_one_result]
    conditions = [
        f"{_place(each)}: {_name(each)} is proved only if play keeps "
        f"{listing(map(_kept, premises))}."
        for each in proved
        if (premises := premises_of(model, each))
    ]
    unproved = [
        f"{_place(each)}: The prover gave up on {_name(each)}, and that is silenced. "
        "An archive that checks with `--each` will still fail it."
        for each in proofs
        if not each.gives_one_result
    ]
    campaigns = sum(each.scenario.kind == "campaign" for each in proved)
    return Summary(len(proved) - campaigns, conditions, unproved, campaigns)


def _place(proof: Proof) -> str:
    return f"{proof.table.span.source.path}:{proof.table.span.line}"


def _name(proof: Proof) -> str:
    return f'"{proof.scenario.name}"'


def _kept(premise: Premise) -> str:
    if isinstance(premise, ast.Fact):
        kept = (
            f"at {written_range(premise)}"
            if premise.floor
            else f"within {_one_line(premise.range)}"
        )
        return f"`{premise.name.text}` {kept}"
    return f"`assume {_one_line(premise.condition)}` true"


def _one_line(node: ast.Node) -> str:
    text = " ".join(node.span.text.split())
    return text[:_LONGEST_PREMISE] + "…" * bool(text[_LONGEST_PREMISE:])
