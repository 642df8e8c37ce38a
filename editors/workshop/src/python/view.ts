// A scenario as `hon_dsl/editor/forms/view.py` gives it.

import type { Cardboard } from "./cardboard";

/** A part of the scenario's text. Its `id` is the address by which an edit names it. */
export interface Part {
  id: string;
  line: number;
}

export type Position = [column: number, row: number];
export type Corners = [Position, Position];
export type Text = Part & { text: string };
export type Named = Part & { name: string };
export type Side = Named & { word: string };
export type Tell = Part & { side: string | null; text: Text };
export type Tile = Named & { turned: number };
export type Area = Part & { corners: Corners };
export type Zone = Named & { side: string | null; areas: Area[]; text: string };

export interface Moment {
  edge: string;
  phase: string | null;
  turn: number | null;
}

export interface TimedEvent extends Part {
  when: string;
  moment: (Part & Moment) | null;
  tells: Tell[];
  has_more: boolean;
}

export interface Piece extends Named {
  piece: string;
  kind: string | null;
  side: string | null;
  at: Position | null;
  spaces: Position[];
  text: string;
}

/** Some tiles or options that can be recruited, each with its key and its label. */
export interface Offers {
  title: string;
  choices: [string, string][];
}

export interface Entry extends Named {
  keyword: string;
  copies: number | null;
  price: number | null;
  usual_price: number;
  is_priced: boolean;
  /** Whether a `recruit` line brings a `tile`, a `unit` or an `option`. */
  recruits: string | null;
  summary: string;
  offers: Offers[];
  abilities: Named[];
  entries: Entry[];
}

export interface Army {
  side: string;
  id: string | null;
  total: number;
  stated: number | null;
  has_unknown_prices: boolean;
  offers: Offers[];
  entries: Entry[];
}

export interface Fact extends Part {
  word: string;
  label: string;
  bounds: [Part & { value: number }, Part & { value: number }] | null;
  allowed: string;
  is_for_each_side: boolean;
  formula: string;
}

/** What a condition can test: a fact or a score, and one for each side if it takes a side. */
export interface Tested {
  word: string;
  label: string;
  is_a_number: boolean;
  names: [string, string][];
}

export interface Test {
  fact: string;
  relation: string;
  than: number | string;
  plus: number;
}

export interface Conditional extends Part {
  /** Null for an `otherwise` line. */
  sentence: string | null;
  join: string;
  /** Empty if the condition is too involved for a form. */
  tests: Test[];
  wording: string;
}

export interface View {
  name: string;
  pack: string | null;
  briefing: Text[];
  boxes: Text[];
  sides: Side[];
  turns: number | null;
  initiative: string | null;
  rules: (Named & { arguments: (Text & { side: string | null; number: number | null })[] })[];
  cards: number | null;
  setup: Tell[];
  events: TimedEvent[];
  map: { tile_size: number; rows: (Part & { tiles: Tile[] })[]; zones: Zone[]; pieces: Piece[] };
  armies: Army[];
  cardboard: Cardboard;
  facts: Fact[];
  assumptions: Conditional[];
  endings: (Conditional & { keyword: string })[];
  teams: { word: string; name: string }[];
  tested: Tested[];
  /** A line that is said once for every side has no winner. */
  victory: (Conditional & { winner: string | null; tier: string | null })[];
  examples: Named[];
  choices: {
    books: { name: string; is_required: boolean; is_seen: boolean }[];
    kinds: { word: string; name: string; is_a_unit: boolean }[];
    options: { name: string; price: number | null }[];
    abilities: string[];
    formations: string[];
    rules: { name: string; parameters: ("side" | "number")[] }[];
    phases: string[];
    tiers: (string | null)[];
  };
}
