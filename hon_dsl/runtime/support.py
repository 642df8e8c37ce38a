"""All that generated code imports. A change that old builds would notice raises `VERSION`."""

from .board import NOWHERE, Board, MapTile, Position, distance, offset, rectangle
from .endings.facts import Fact, Result
from .endings.victory import VictoryTable
from .ledger import History
from .lists import LARGEST, between, bounded, counted, distinct, first, item, joined, last, without
from .names import Name
from .phases import Phase
from .play.built_in_events import (
    abandon_action,
    abilities_of,
    bring_back,
    copy_ability,
    discard,
    discard_card,
    draw_card,
    shuffle_in,
    take_card,
)
from .play.dice import ROLL
from .play.engine import Engine
from .play.module import Module
from .play.turns import END_PHASE
from .rulebook import Rulebook, require_version
from .rules.cardboard import Cardboard, DeclaredCounter, Element, Face
from .rules.definitions import (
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
from .rules.encoding import Ability, Card, Interspace, Option, Side, Space
from .rules.footprints import Footprint
from .rules.handlers import NO_MATCH, Change, State, Unmet
from .rules.packs import Analysis, Pack, Play
from .rules.pieces import NOBODY, Attribute, Piece, Roll, Terrain, Tile, Unit
from .showing import filled_in
from .walls import Edge

__all__ = [
    "END_PHASE",
    "LARGEST",
    "NOBODY",
    "NOWHERE",
    "NO_MATCH",
    "ROLL",
    "Ability",
    "About",
    "Analysis",
    "Attribute",
    "Board",
    "Card",
    "Cardboard",
    "Change",
    "Counter",
    "DeclaredCounter",
    "Edge",
    "Element",
    "Engine",
    "Entry",
    "Face",
    "Fact",
    "Footprint",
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
    "abandon_action",
    "abilities_of",
    "between",
    "bounded",
    "bring_back",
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
    "shuffle_in",
    "take_card",
    "without",
]
