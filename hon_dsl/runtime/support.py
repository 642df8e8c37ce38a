"""All that generated code imports. A change that old builds would notice raises `VERSION`."""

from .board import NOWHERE, Board, MapTile, Position, distance, offset, rectangle
from .campaign import History
from .cards import discard_card, draw_card, take_card
from .clock import END_PHASE, Phase
from .definitions import (
    About,
    Counter,
    Entry,
    Layout,
    Needs,
    Placement,
    RuleInstance,
    RuleRef,
    Scenario,
)
from .encoding import Ability, Card, Interspace, Option, Side, Space
from .engine import ROLL, Engine
from .facts import Fact, Result
from .handlers import NO_MATCH, Change, State, Unmet
from .lists import between, bounded, counted, distinct, first, item, joined, last, without
from .module import Module, Pack, Play
from .names import Name
from .piece_events import abilities_of, copy_ability, discard
from .pieces import NOBODY, Attribute, Piece, Roll, Terrain, Tile, Unit
from .rulebook import Rulebook, require_version
from .trace import filled_in
from .victory import VictoryTable

__all__ = [
    "END_PHASE",
    "NOBODY",
    "NOWHERE",
    "NO_MATCH",
    "ROLL",
    "Ability",
    "About",
    "Attribute",
    "Board",
    "Card",
    "Change",
    "Counter",
    "Engine",
    "Entry",
    "Fact",
    "History",
    "Interspace",
    "Layout",
    "MapTile",
    "Module",
    "Name",
    "Needs",
    "Option",
    "Pack",
    "Phase",
    "Piece",
    "Placement",
    "Play",
    "Position",
    "Result",
    "Roll",
    "RuleInstance",
    "RuleRef",
    "Rulebook",
    "Scenario",
    "Side",
    "Space",
    "State",
    "Terrain",
    "Tile",
    "Unit",
    "Unmet",
    "VictoryTable",
    "abilities_of",
    "between",
    "bounded",
    "copy_ability",
    "counted",
    "discard",
    "discard_card",
    "distance",
    "distinct",
    "draw_card",
    "filled_in",
    "first",
    "item",
    "joined",
    "last",
    "offset",
    "rectangle",
    "require_version",
    "take_card",
    "without",
]
