// What Python worked out when the workshop was built.

import openingText from "../../baked/opening.json?raw";
import startsAddress from "../../baked/starts.json?url";
import type { Files, Proof, Reading } from "./requests";

export interface Pattern {
  key: string;
  title: string;
  about: string;
  adds: boolean;
  questions: {
    key: string;
    label: string;
    is_a_side?: boolean;
    default?: string | number;
    example?: string;
    least?: number;
  }[];
}

export interface Start {
  group: string;
  title: string;
  about: string;
  files: Files;
}

export const opening = JSON.parse(openingText) as {
  release: string;
  keywords: string[];
  patterns: Pattern[];
  files: Files;
  reading: Reading;
  proof: Proof;
  sheet: { html: string };
};

export async function fetchStarts(): Promise<Start[]> {
  return (await (await fetch(startsAddress)).json()) as Start[];
}
