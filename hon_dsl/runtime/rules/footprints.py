"""What a clause, a value or an event could read and change, as the compiler has found."""

from typing import NamedTuple

from ..names import Name


class Footprint(NamedTuple):
    """It leaves out what the values and events that it names go on to do.

    A place is an attribute's word, `self.` and that word for the bearer's own, or a phrase for
    something else, such as `state Core.passes`.
    """

    reads: tuple[str, ...] = ()
    writes: tuple[tuple[str, str], ...] = ()
    """Each place, with a manner if two changes in that same manner could go in either order."""
    values: tuple[str, ...] = ()
    tests: tuple[str, ...] = ()
    """The events of which it only asks whether they can happen."""
    raises: tuple[str, ...] = ()
    grants: tuple[Name, ...] = ()
    asks: bool = False
    reveals: bool = False
    """Whether a player could learn something from it, as from a die or a `tell`."""
    is_opaque: bool = False
    """Whether it could do anything, as a new piece can through its counter's abilities."""


def bearing(name: Name) -> str:
    """The place that says which copies of a declaration are in force."""
    return f"copies of {name.kind} {name.pack}.{name.name}"
