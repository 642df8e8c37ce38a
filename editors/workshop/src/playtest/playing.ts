// The playtest of the open pack. It has a Python of its own, so that editing and the proof go on.

import { batch, computed, signal } from "@preact/signals";
import { formsCaughtUp, reading } from "../pack/checking";
import { sameFiles } from "../pack/files";
import { pack } from "../pack/open";
import { explained, Python } from "../python/client";
import type { Files, Playable, PlaytestReport } from "../python/requests";

/** Playing gets at least this many times as long as drawing the report, which slows as it grows. */
const PLAYING_TO_DRAWING = 5;

export const player = new Python(300);

export interface Settings {
  subject: Playable | null;
  games: number;
  seed: number;
}

/** The playtest that was last started, and how it stands. */
export const run = signal<(Settings & { state: "playing" | "stopped" | "finished" }) | null>(null);
export const report = signal<(PlaytestReport & { files: Files }) | null>(null);
export const failure = signal<{ message: string; files: Files } | null>(null);

export const isPlaying = computed(() => run.value?.state === "playing");
export const isBehind = computed(() => !!report.value && !sameFiles(report.value.files, pack.value.files));

/** The scenario that the sheet shows. */
export function shownSubject(): Playable | null {
  const { playable = [], scenarios = [], place } = reading.value ?? {};
  const shown = scenarios.find((it) => it.file === place?.file && it.number === place.number);
  return playable.find((it) => it.kind === "scenario" && it.name === shown?.name) ?? playable[0] ?? null;
}

/** The choice is made once the pack has been read, since the text may have only just changed. */
export async function play(choose: () => Playable | null, games: number, seed: number): Promise<void> {
  let mine = (run.value = { subject: choose(), games, seed, state: "playing" });
  const isOver = () => run.peek() !== mine;
  report.value = failure.value = null;
  player.start();
  await formsCaughtUp();
  if (isOver()) return;
  mine = run.value = { ...mine, subject: choose() };
  const { files } = pack.peek();
  try {
    await player.ask("start_playtest", { files, subject: mine.subject, games, seed });
    for (let played = 1, dueAt = 0; played <= games; played++) {
      await player.ask("play_on", {});
      const now = performance.now();
      if (now < dueAt && played < games) continue;
      report.value = { ...(await player.ask("playtest_report", {})), files };
      dueAt = performance.now() + (performance.now() - now) * PLAYING_TO_DRAWING;
    }
    run.value = { ...mine, state: "finished" };
  } catch (error) {
    if (isOver()) return;
    batch(() => {
      failure.value = { message: explained(error), files };
      run.value = { ...mine, state: "stopped" };
    });
  }
}

/** The report stays as it was last drawn. */
export function stop(): void {
  const stopped = run.peek();
  if (stopped?.state !== "playing") return;
  run.value = { ...stopped, state: "stopped" };
  player.close("You pressed Stop.");
}

export function forget(): void {
  stop();
  run.value = report.value = failure.value = null;
}
