// The pack that is open, and the one history of its changes, whatever made them.

import { batch, computed, signal } from "@preact/signals";
import type { Files, Place } from "../python/requests";
import { sameFiles } from "./files";

export type Cause = "opening" | "typing" | "edit" | "undo" | "another tab";

interface OpenPack {
  id: string;
  files: Files;
  /** What last changed the files. */
  cause: Cause;
}

const MOST_STEPS = 500;
const PAUSE_BETWEEN_STEPS = 1000;

export const pack = signal<OpenPack>({ id: "", files: {}, cause: "opening" });
export const wantedFile = signal("");
export const wantedScenario = signal<Place | null>(null);
export const shownFile = computed(() => {
  const names = Object.keys(pack.value.files);
  return names.includes(wantedFile.value) ? wantedFile.value : (names[0] ?? "");
});

const past = signal<Files[]>([]);
const future = signal<Files[]>([]);
let last = { group: "", time: 0 };

export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);

export function show(id: string, files: Files, scenario: Place | null = null): void {
  last = { group: "", time: 0 };
  batch(() => {
    past.value = future.value = [];
    wantedScenario.value = scenario;
    wantedFile.value = scenario?.file ?? Object.keys(files).find((it) => !it.endsWith("pack.hon")) ?? "";
    pack.value = { id, files, cause: "opening" };
  });
}

/** Changes of one group that follow each other closely are undone together. */
export function change(files: Files, cause: Cause, group = ""): void {
  const before = pack.peek();
  if (sameFiles(before.files, files)) return;
  const joins = group && group === last.group && Date.now() - last.time < PAUSE_BETWEEN_STEPS;
  last = { group, time: Date.now() };
  batch(() => {
    if (!joins) past.value = [...past.peek().slice(-MOST_STEPS), before.files];
    future.value = [];
    pack.value = { id: before.id, files, cause };
  });
}

function travel(from: typeof past, to: typeof past): void {
  const [files, before] = [from.peek().at(-1), pack.peek()];
  if (!files) return;
  last = { group: "", time: 0 };
  batch(() => {
    from.value = from.peek().slice(0, -1);
    to.value = [...to.peek(), before.files];
    const changed = Object.keys(files).filter((name) => files[name] !== before.files[name]);
    if (changed[0] && !changed.includes(shownFile.peek())) wantedFile.value = changed[0];
    pack.value = { id: before.id, files, cause: "undo" };
  });
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
