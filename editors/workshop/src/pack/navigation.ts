// Which pack the address stands for. Whatever comes from outside becomes a new pack.

import { notify } from "../frame/notices";
import { fetchStarts, opening } from "../python/baked";
import type { Files, Place } from "../python/requests";
import { latestVersion, storedPacks } from "../storage/database";
import { keep, mayLeave, resume, storedId } from "../storage/saving";
import { BadLink, unpacked } from "./links";
import { pack, show } from "./open";

function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (it) => it.toString(36)).join("");
}

/** Opens files that are stored only once they are changed. */
function visit(files: Files, scenario: Place | null = null): void {
  const id = newId();
  resume(id, null);
  show(id, files, scenario);
}

export function startNew(files: Files): boolean {
  if (!mayLeave()) return false;
  visit(files);
  keep();
  return true;
}

export async function openStored(id: string): Promise<boolean> {
  const version = await latestVersion(id);
  if (version && mayLeave()) {
    resume(id, version);
    show(id, version.files);
  }
  return version !== undefined;
}

export async function openLatest(): Promise<void> {
  const [latest] = await storedPacks();
  if (!(latest && (await openStored(latest.id)))) visit(opening.files);
}

async function openFragment(): Promise<boolean> {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const [stored, shared, copied] = ["open", "pack", "copy"].map((key) => fragment.get(key));
  if (typeof stored === "string") {
    if (await openStored(stored)) return true;
    throw new BadLink(
      "That address is of a pack that this browser does not have. To send someone a pack, use Share.",
    );
  }
  if (typeof shared === "string") {
    const { files, scenario } = await unpacked(shared);
    if (mayLeave()) visit(files, scenario);
  } else if (typeof copied === "string") {
    const start = (await fetchStarts()).find((it) => it.title === copied);
    if (!start) throw new BadLink(`This workshop has no scenario called “${copied.slice(0, 80)}”.`);
    if (mayLeave()) visit(start.files);
  }
  return typeof (shared ?? copied) === "string";
}

async function follow(): Promise<void> {
  try {
    if (await openFragment()) return;
  } catch (error) {
    notify(
      error instanceof BadLink ? error.message : `That link could not be opened. ${String(error)}`,
      "lasting",
    );
    history.replaceState(history.state, "", storedId.peek() ? `#open=${storedId.peek()}` : location.pathname);
  }
  if (!pack.peek().id) await openLatest();
}

export async function followAddress(): Promise<void> {
  await follow();
  addEventListener("hashchange", () => void follow());
  // With its pack in its address, each tab comes back to its own after a reload.
  storedId.subscribe((id) => id && history.replaceState(history.state, "", `#open=${id}`));
}
