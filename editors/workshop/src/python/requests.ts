// What `hon_dsl/workshop/` answers.

import type { View } from "./view";

export type Files = Readonly<Record<string, string>>;

export interface Place {
  file: string;
  number: number;
}

export interface Playable {
  kind: "scenario" | "campaign";
  name: string;
  pack: string;
}

export interface Reading {
  scenarios: (Place & { name: string })[];
  playable: Playable[];
  place: Place | null;
  view: View | null;
}

export interface Located {
  file: string;
  line: number;
  from: number;
  to: number;
  excerpt: [before: string, marked: string, after: string];
}

export interface Edit {
  name: string;
  address: string;
  values: Record<string, unknown>;
}

export interface Problem extends Located {
  code: string;
  severity: "error" | "warning";
  message: string;
  help: string;
  notes: (Located & { message: string })[];
  fixes: string[];
  cures: (Edit & { title: string })[];
  witness?: Record<string, number | boolean | string>;
  scenario?: Place;
}

export interface Proof {
  verdict: "proved" | "clean" | "unproved" | "warnings" | "errors";
  conditions: string[];
  problems: Problem[];
}

export interface Changed {
  files: Files;
  remark: string;
}

export interface Outcome extends Located {
  name: string;
  rule: string | null;
  failure: { expected: string; happened: string; trace: string[] } | null;
  table: string[][] | null;
}

export interface Report {
  row: { path: string; file_count: number; codes: string[]; conditions: string[] };
  problems: Problem[];
  text: string;
}

export interface PlaytestReport {
  games: number;
  faults: number;
  html: string;
  /** The report as a file, and a name for that. */
  page: string;
  name: string;
}

interface Cursor {
  files: Files;
  file: string;
  at: number;
}

export interface Requests {
  read(values: { files: Files; place: Place | null }): Reading;
  prove(values: { files: Files }): Proof;
  sheet(values: { files: Files; place: Place | null }): { html: string } | null;
  edit(values: { files: Files; place: Place } & Edit): Changed;
  fix(values: { files: Files; problem: number; number: number }): Changed;
  tidy(values: { files: Files; file: string }): Changed;
  hover(values: Cursor): { from: number; to: number; html: string } | null;
  complete(values: Cursor): {
    from: number;
    to: number;
    options: { label: string; detail: string; sort: string; filter: string }[];
  };
  document(values: { label: string }): string;
  explain(values: { code: string }): string;
  examples(values: { files: Files }): Outcome[];
  odds(values: { files: Files }): Outcome[];
  start_playtest(values: { files: Files; subject: Playable | null; games: number; seed: number }): null;
  play_on(values: Record<string, never>): null;
  playtest_report(values: Record<string, never>): PlaytestReport;
  receive(values: { names: string[] }): string[];
  report(values: { number: number }): Report;
  report_stopped(values: { number: number }): Report;
  summarise(values: { rows: Report["row"][] }): string;
  texts_of(values: { numbers: number[] }): Changed;
}
