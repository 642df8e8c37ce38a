"""The rules of a generated package, and the way into a game."""

import warnings
from collections.abc import Mapping
from typing import Any

from .campaign import Campaign
from .endings.facts import Result
from .endings.judging import judge
from .errors import RecordWarning, VersionError
from .game import Game
from .play.session import Header, start
from .records import opening
from .records.format import CAMPAIGN, check_seal, read
from .records.renaming import subject_of
from .rules.index import Index
from .rules.packs import Pack
from .rules.pieces import Piece
from .table import Table, checked_table

Record = Mapping[str, Any] | str | bytes

VERSION = 2
"""Of the contract between generated code and this runtime."""


def require_version(built_for: int) -> None:
    if built_for != VERSION:
        raise VersionError(
            f"These rules were built for version {built_for} of hon's runtime, but version "
            f"{VERSION} is installed. Run `hon build` again."
        )


class Rulebook:
    """Holds nothing of any game, so any number of them can share it."""

    def __init__(
        self, packs: tuple[Pack, ...], kinds: Mapping[type[Piece], str], release: str
    ) -> None:
        self._index = Index(packs, kinds)
        self._release = release
        """Of the hon that built these rules."""

    @property
    def scenarios(self) -> list[str]:
        return self._index.names("scenario")

    @property
    def campaigns(self) -> list[str]:
        return self._index.names("campaign")

    def start(self, scenario: str, table: Table, inputs: Mapping[str, Any] | None = None) -> Game:
        """A game in its setup phase, with the scenario's set-up done."""
        header = Header(self._release, self._index.find(scenario, ("scenario",)))
        return Game(start(self._index, header, inputs or {}, table))

    def replay(
        self,
        record: Record,
        table: Table,
        functions: Mapping[str, Any] | None = None,
        *,
        other_rules: bool = False,
        counters: Mapping[str, Any] | None = None,
    ) -> Game:
        """The saved game, ready to go on with this table and these input functions."""
        more, table = (functions or {}, counters or {}), checked_table(table)
        session = opening.opened(
            self._index, self._release, record, table, more, other_rules=other_rules
        )
        if session.header.unrecovered:
            lost = "".join(f"\n  - {each}" for each in session.header.unrecovered)
            warnings.warn(f"The game has opened without:{lost}", RecordWarning, stacklevel=2)
        return Game(session)

    def verify(self, record: Record) -> None:
        """Plays a game's history again, and raises `RecordError` where these rules differ."""
        opening.verify(self._index, record)

    def judge(self, scenario: str, /, **given: int | bool | str) -> Result | None:
        """The result of a game played elsewhere, or None if with these facts play goes on.

        It may be a campaign that has a victory table.
        """
        name = self._index.find_judged(scenario)
        return judge(self._index.endings[name], self._index.scenario(name).layout.turns, given)

    def campaign(self, name: str) -> Campaign:
        return Campaign(self._index, self._release, self._index.find(name, ("campaign",)))

    def resume(
        self,
        record: Record,
        table: Table,
        functions: Mapping[str, Any] | None = None,
        *,
        other_rules: bool = False,
        counters: Mapping[str, Any] | None = None,
    ) -> Campaign:
        """The saved campaign. Each of its games is opened as by `replay`."""

        def opened(game: Any) -> Game:
            return self.replay(game, table, functions, other_rules=other_rules, counters=counters)

        saved = read(record, CAMPAIGN)
        check_seal(saved)
        name = subject_of(self._index, saved, "campaign", any_pack=other_rules)
        campaign = Campaign(self._index, self._release, name)
        campaign._resume(saved, opened)
        return campaign
