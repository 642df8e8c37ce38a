// Changes that Python makes to the text, one after another.

import { signal } from "@preact/signals";
import { notify } from "../frame/notices";
import { checker, explained } from "../python/client";
import type { Changed, Files, Place } from "../python/requests";
import { formsCaughtUp, makeWay, proof, reading } from "./checking";
import { change, pack } from "./open";

export const editsWaiting = signal(0);
/** How many fields hold something that has not yet been sent to the text. */
export const halfTypedFields = signal(0);
let queue = Promise.resolve(true);

interface Manner {
  /** Edits of one group that follow each other closely are undone together. */
  group?: string;
  /** Whether to say nothing of a refusal, as while a name is only half typed. */
  quietly?: boolean;
  place?: Place;
}

async function apply(work: (files: Files) => Promise<Changed>, id: string, manner: Manner): Promise<boolean> {
  try {
    // If the author types in the meantime, the edit is worked out again for the newer text.
    for (let before = pack.peek(); before.id === id; before = pack.peek()) {
      const { files, remark } = await work(before.files);
      if (pack.peek() !== before) continue;
      change(files, "edit", manner.group);
      if (remark) notify(remark);
      return true;
    }
  } catch (error) {
    if (!manner.quietly) notify(explained(error), "problem");
  }
  return false;
}

/** Resolves to whether the change was made, once the forms show it. */
async function enqueue(work: (files: Files) => Promise<Changed>, manner: Manner = {}): Promise<boolean> {
  const { id } = pack.peek();
  editsWaiting.value++;
  makeWay();
  const wasMade = await (queue = queue.then(() => apply(work, id, manner)));
  editsWaiting.value--;
  if (wasMade) await formsCaughtUp();
  return wasMade;
}

/** One of the edits of `hon_dsl/editor/forms/`, to the part of the scenario at that address. */
export function edit(name: string, address: string, values = {}, manner: Manner = {}): Promise<boolean> {
  const place = manner.place ?? reading.peek()?.place;
  if (!place) return Promise.resolve(false);
  return enqueue((files) => checker.ask("edit", { files, place, name, address, values }), manner);
}

export const tidy = (file: string) => enqueue((files) => checker.ask("tidy", { files, file }));

/** Applies a fix from the last proof, which holds only for the text that was proved. */
export function fix(problem: number, number: number): Promise<boolean> {
  const proved = proof.peek()?.files;
  return enqueue(async (files) =>
    files === proved
      ? checker.ask("fix", { files, problem, number })
      : { files, remark: "The text has changed since that fix was offered." },
  );
}
