// The faces and counters of a scenario, as `hon_dsl/editor/forms/cardboard_view.py` gives them.

import type { Position } from "./view";

export type EdgeSort = "wall" | "door" | "window";

export interface Face {
  tile: string;
  is_declared: boolean;
  /** The pack that declares it, unless that is the open one. */
  pack: string | null;
  elements: { kind: string; spaces: Position[] }[];
  edges: [EdgeSort, Position, Position][];
}

export interface TerrainKind {
  word: string;
  name: string;
  tint: string;
  path: string;
  letter: string;
  walled: boolean;
}

export interface PrintedValue {
  word: string;
  about: string;
  is_a_number: boolean;
  may_be_none: boolean;
  options: string[];
  /** As the language writes it, or empty if the counter does not say. */
  text: string;
  /** What holds then. If this is empty too, a game needs the value. */
  otherwise: string;
}

export interface Printed {
  pack: string | null;
  base: string | null;
  shared_with: string[];
  fields: PrintedValue[];
  abilities: string[];
}

export interface Counter {
  name: string;
  side: string | null;
  kind: string;
  family: string;
  /** Null if no pack declares it yet. */
  printed: Printed | null;
}

export interface Cardboard {
  faces: Face[];
  counters: Counter[];
  terrain: TerrainKind[];
  kinds: { word: string; name: string; family: string }[];
  abilities: string[];
}
