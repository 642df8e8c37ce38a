// Has the forms, the proof and the sheet follow each change to the pack.

import { batch, computed, effect, signal } from "@preact/signals";
import { opening } from "../python/baked";
import { checker, explained } from "../python/client";
import type { Files, Place, Proof, Reading } from "../python/requests";
import { sameFiles } from "./files";
import { pack, wantedScenario } from "./open";

/** An answer, with the files that it is true of. */
type Of<T> = (T & { files: Files }) | null;

/** A line is nearly always wrong while it is being typed, so a mistake waits this many milliseconds. */
const PAUSE_IN_TYPING = 500;
/** A check that has run this many seconds is ended for a newer text. Starting again takes a few. */
const PATIENCE = 8;

export const reading = signal<Of<Reading>>(null);
export const proof = signal<Of<Proof>>(null);
export const sheet = signal<Of<{ html: string; place: Place | null }>>(null);
/** Why these files could not be checked. */
export const trouble = signal<Of<{ message: string }>>(null);

const current = <T>(answer: Of<T>) => (answer?.files === pack.value.files ? answer : null);
export const currentProof = computed(() => current(proof.value));
export const currentTrouble = computed(() => current(trouble.value));
export const isSheetCurrent = computed(() => current(sheet.value) !== null);
export const packName = computed(() => reading.value?.scenarios[0]?.name ?? "");

let [isChecking, isDue, typedAt] = [false, false, 0];
let endPause = (): void => undefined;

function pauseInTyping(): Promise<void> {
  return new Promise((resolve) => {
    endPause = resolve;
    setTimeout(resolve, Math.max(0, typedAt + PAUSE_IN_TYPING - Date.now()));
  });
}

/** For the benchmark, and for anyone who profiles the page. */
function markOnce(name: string): void {
  if (!performance.getEntriesByName(name).length) performance.mark(name);
}

async function check(): Promise<void> {
  const [{ files }, place] = [pack.peek(), wantedScenario.peek()];
  const isSuperseded = () => pack.peek().files !== files || wantedScenario.peek() !== place;
  try {
    const read = await checker.ask("read", { files, place });
    if (isSuperseded()) return;
    reading.value = { ...read, files };
    const proved = await checker.ask("prove", { files });
    if (proved.problems.length && !isSuperseded()) await pauseInTyping();
    if (isSuperseded()) return;
    proof.value = { ...proved, files };
    markOnce("first proof");
    const drawn = await checker.ask("sheet", { files, place });
    if (isSuperseded()) return;
    if (drawn) sheet.value = { ...drawn, files, place: read.place };
    else if (!read.place && proved.verdict !== "errors") sheet.value = null;
    markOnce("first sheet");
  } catch (error) {
    if (!isSuperseded()) trouble.value = { message: explained(error), files };
  }
}

export async function checkNow(): Promise<void> {
  isDue = true;
  endPause();
  trouble.value = null;
  if (isChecking) return;
  isChecking = true;
  while (isDue) {
    isDue = false;
    await check();
  }
  isChecking = false;
}

/** Ends a check that is holding everything else up. */
export function makeWay(): void {
  if (checker.secondsBusy > PATIENCE) checker.stop("It was taking too long.");
}

/** Waits until the forms show the files as they now are, or until they cannot. */
export function formsCaughtUp(): Promise<void> {
  return new Promise((resolve) => {
    const dispose = effect(() => {
      if (!current(reading.value) && !currentTrouble.value) return;
      queueMicrotask(() => dispose());
      resolve();
    });
  });
}

function startAfresh(files: Files): void {
  const isTheSample = sameFiles(files, opening.files);
  batch(() => {
    reading.value = isTheSample ? { ...opening.reading, files } : null;
    proof.value = isTheSample ? { ...opening.proof, files } : null;
    sheet.value = isTheSample ? { ...opening.sheet, files, place: opening.reading.place } : null;
  });
}

export function followChanges(): void {
  pack.subscribe(({ files, cause }) => {
    if (cause === "opening") startAfresh(files);
    makeWay();
    typedAt = cause === "typing" ? Date.now() : 0;
    void checkNow();
  });
  wantedScenario.subscribe((place) => place && void checkNow());
}
