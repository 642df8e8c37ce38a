// Saves each change to the open pack, and takes up the changes that other tabs make to it.

import { computed, effect, signal } from "@preact/signals";
import { notify } from "../frame/notices";
import { packName } from "../pack/checking";
import { difference, sameFiles } from "../pack/files";
import { change, pack } from "../pack/open";
import type { Files } from "../python/requests";
import * as database from "./database";
import * as journal from "./journal";
import { surplus } from "./thinning";

/** Changes go into one version for this long, in milliseconds. */
const VERSION_LASTS = 2 * 60_000;
/** A change that takes out more characters than this starts a version, so that they can be got back. */
const LARGE_CUT = 100;

const TAB = String(Math.random());
const otherTabs = new BroadcastChannel("hon-workshop");

export const failure = signal<"full" | "refused" | "newer" | null>(null);
export const storedId = signal("");
const saved = signal<Files | null>(null);
const downloaded = signal<Files | null>(null);

export const isSaved = computed(() => saved.value === pack.value.files);
export const isDownloaded = computed(
  () => downloaded.value !== null && sameFiles(downloaded.value, pack.value.files),
);
/** Whether the author has made this pack or changed it, as against only looking at it. */
export const isOwn = signal(false);
export const isAtRisk = computed(() => isOwn.value && !isSaved.value && !isDownloaded.value);

let before: Files = {};
/** The times of this tab's last save, and of the last version that it has had from elsewhere. */
let [lastSave, basis] = [0, 0];
let underWay: { id: string; since: number } | null = null;
let isInJournal = false;

export function resume(id: string, version: database.Version | null): void {
  [lastSave, basis, underWay] = [0, version?.time ?? 0, null];
  storedId.value = version ? id : "";
  isOwn.value = version !== null;
  saved.value = version?.files ?? null;
  downloaded.value = null;
  void database
    .labelOf(id)
    .then((label) => pack.peek().id === id && (downloaded.value ??= label.downloaded ?? null));
}

export function mayLeave(): boolean {
  const question = "This pack is neither saved nor downloaded. Leave it, and lose its changes?";
  return !(failure.peek() && isAtRisk.peek()) || confirm(question);
}

export function mayUnload(): boolean {
  return !isAtRisk.peek() || (isInJournal && !failure.peek());
}

function fail(error: unknown): void {
  const name = error instanceof DOMException ? error.name : "";
  failure.value = name === "QuotaExceededError" ? "full" : name === "VersionError" ? "newer" : "refused";
}

async function recover(): Promise<void> {
  for (const version of journal.versions.entries()) {
    await database.restore(version);
    journal.versions.remove(version);
  }
  for (const deletion of journal.deletions.entries()) {
    await database.removePack(deletion.id, deletion.time);
    journal.deletions.remove(deletion);
  }
}

export async function connect(): Promise<void> {
  await database.connect().then(recover).catch(fail);
}

async function save(id: string, files: Files, startsVersion: boolean): Promise<void> {
  // The fraction keeps the saves of two tabs from having one time.
  lastSave = Math.max(Date.now(), lastSave + 1, basis + 1) + Math.random();
  const isNew = startsVersion || !underWay || lastSave - underWay.since > VERSION_LASTS;
  if (isNew || !underWay) underWay = { id: `${TAB} ${id} ${lastSave}`, since: lastSave };
  const version = { id: underWay.id, pack: id, time: lastSave, tab: TAB, basis, files };
  isInJournal = database.isConnected() && journal.versions.add(version);
  // From here on a reload finds the pack, so the address may name it.
  if (isInJournal) storedId.value = id;
  try {
    if (!database.isConnected()) await database.connect();
    await database.write(version);
  } catch (error) {
    fail(error);
    return;
  }
  journal.versions.remove(version);
  failure.value = null;
  otherTabs.postMessage(id);
  if (pack.peek().id === id) [saved.value, storedId.value] = [files, id];
  if (isNew) await database.removeVersions(surplus(await database.versionsOf(id), Date.now()));
}

/** Stores the open pack as it is. */
export function keep(files = pack.peek().files): void {
  if (!isOwn.peek()) void askToPersist();
  isOwn.value = true;
  void save(pack.peek().id, files, true);
  underWay = null;
}

async function askToPersist(): Promise<void> {
  // A page that is not served securely has no storage manager.
  if ("storage" in navigator) await navigator.storage.persist().catch(() => false);
}

function cutsMuch(after: Files): boolean {
  return Object.entries(before).some(([name, text]) => {
    const { from, to } = difference(text, after[name] ?? "");
    return to - from > LARGE_CUT;
  });
}

export function noteDownload(files: Files): void {
  downloaded.value = files;
}

async function catchUp(): Promise<void> {
  const { id } = pack.peek();
  if (storedId.peek() !== id) return;
  const newest = (await database.versionsSince(id, basis)).findLast((it) => it.tab !== TAB);
  if (!(await database.latestVersion(id)) && pack.peek().id === id) {
    [saved.value, storedId.value] = [null, ""];
    return;
  }
  // While saving fails, this tab has the only copy of its own changes.
  if (!newest || newest.time <= basis || pack.peek().id !== id || failure.peek()) return;
  if (lastSave > newest.basis && !sameFiles(newest.files, pack.peek().files)) {
    notify(
      "This pack was changed in two tabs at once. The later change is shown, and Versions has both.",
      "lasting",
    );
  }
  [basis, underWay] = [newest.time, null];
  if (newest.time < lastSave) return;
  change(newest.files, "another tab", "another tab");
  saved.value = pack.peek().files;
}

export function saveChanges(): void {
  pack.subscribe(({ id, files, cause }) => {
    if (cause !== "opening" && cause !== "another tab") {
      if (!isOwn.peek()) keep(before);
      void save(id, files, cutsMuch(files));
    }
    before = files;
  });
  effect(() => {
    const [id, name, files] = [storedId.value, packName.value, downloaded.value];
    // A label is only a convenience, and the next save reports any trouble with storage.
    if (id && id === pack.peek().id) {
      database
        .relabel({ id, ...(name && { name }), ...(files && { downloaded: files }) })
        .catch(() => undefined);
    }
  });
  otherTabs.onmessage = () => void catchUp();
  // A tab in the background may have been frozen, and a tab that was closed in mid-save said nothing.
  // What cannot be recovered now stays in the journal for the next time.
  for (const event of ["focus", "pageshow", "visibilitychange"])
    addEventListener(event, () => void recover().then(catchUp, catchUp));
}

export async function deletePack({ pack: id, time }: database.Version): Promise<void> {
  for (const version of journal.versions.entries()) if (version.pack === id) journal.versions.remove(version);
  journal.deletions.add({ id, time });
  await database.removePack(id);
  journal.deletions.remove({ id, time });
  otherTabs.postMessage(id);
}
