"""Keeps a copy of each file that a build replaces and that may hold someone's work."""

import os
from itertools import count
from pathlib import Path

from .plan import Plan


def backup_plan(out: Path, plans: list[Plan]) -> Plan | None:
    """Plans the copies, in a new folder that has no manifest, so no later build touches them."""
    copies = {
        (plan.root / name).relative_to(out): plan.outgoing[name]
        for plan in plans
        for name in plan.unrecognised
    }
    if not copies:
        return None
    folders = (out / f"hon-backup-{number}" for number in count(1))
    root = next(each for each in folders if not os.path.lexists(each))
    # This keeps the folder out of the next commit.
    copies[Path(".gitignore")] = b"*\n"
    return Plan(root, {}, writes={root / path: data for path, data in copies.items()})
