// The packs in this browser's IndexedDB. A pack is its newest version.
//
// A save never reads first, and never touches a version that another tab wrote. So it is queued
// within the keystroke that caused it, and two tabs cannot overwrite each other.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Files } from "../python/requests";

/** The format of all that is stored. A browser refuses to open a newer one for an older page. */
const FORMAT = 1;
const LONGEST_WAIT = 5000;

export interface Version {
  id: string;
  pack: string;
  /** In milliseconds. It never goes back within a pack, even if the clock does. */
  time: number;
  /** The tab that wrote it, and the time of the last version that that tab had from another. */
  tab: string;
  basis: number;
  files: Files;
}

export interface Label {
  id: string;
  name?: string;
  downloaded?: Files;
}

interface Schema extends DBSchema {
  versions: { key: string; value: Version; indexes: { "by pack": [string, number]; packs: string } };
  labels: { key: string; value: Label };
}

let database: IDBPDatabase<Schema> | undefined;

export const isConnected = () => database !== undefined;

export async function connect(): Promise<void> {
  const disconnect = () => {
    database?.close();
    database = undefined;
  };
  const opened = openDB<Schema>("hon-workshop", FORMAT, {
    upgrade(fresh) {
      const versions = fresh.createObjectStore("versions", { keyPath: "id" });
      versions.createIndex("by pack", ["pack", "time"]);
      versions.createIndex("packs", "pack");
      fresh.createObjectStore("labels", { keyPath: "id" });
    },
    blocking: disconnect,
    terminated: disconnect,
  });
  const overdue = new Promise<never>((_, reject) =>
    setTimeout(reject, LONGEST_WAIT, new Error("No answer.")),
  );
  database = await Promise.race([opened, overdue]);
}

const allOf = (pack: string) => IDBKeyRange.bound([pack, -Infinity], [pack, Infinity]);

export async function write(version: Version): Promise<void> {
  if (!database) throw new Error("There is no storage.");
  const transaction = database.transaction("versions", "readwrite", { durability: "strict" });
  const written = transaction.store.put(version);
  transaction.commit();
  await Promise.all([written, transaction.done]);
}

/** Finishes a save that may have been cut off, unless a later save of that version got through. */
export async function restore(version: Version): Promise<void> {
  if (!database) throw new Error("There is no storage.");
  const { store, done } = database.transaction("versions", "readwrite", { durability: "strict" });
  const written = store.get(version.id).then(async (stored) => {
    if (!stored || stored.time < version.time) await store.put(version);
  });
  await Promise.all([written, done]);
}

/** The oldest comes first. */
export async function versionsOf(pack: string): Promise<Version[]> {
  return (await database?.getAllFromIndex("versions", "by pack", allOf(pack))) ?? [];
}

export async function versionsSince(pack: string, time: number): Promise<Version[]> {
  const later = IDBKeyRange.bound([pack, time], [pack, Infinity], true);
  return (await database?.getAllFromIndex("versions", "by pack", later)) ?? [];
}

export async function latestVersion(pack: string): Promise<Version | undefined> {
  const index = database?.transaction("versions").store.index("by pack");
  return (await index?.openCursor(allOf(pack), "prev"))?.value;
}

/** The one that was changed last comes first. */
export async function storedPacks(): Promise<(Label & { latest: Version })[]> {
  const ids: string[] = [];
  let cursor = await database?.transaction("versions").store.index("packs").openKeyCursor(null, "nextunique");
  for (; cursor; cursor = await cursor.continue()) ids.push(cursor.key);
  const packs = await Promise.all(
    ids.map(async (id) => ({ ...(await labelOf(id)), latest: await latestVersion(id) })),
  );
  return packs
    .flatMap(({ latest, ...label }) => (latest ? [{ ...label, latest }] : []))
    .sort((one, other) => other.latest.time - one.latest.time);
}

export async function labelOf(id: string): Promise<Label> {
  return (await database?.get("labels", id)) ?? { id };
}

export async function relabel(changes: Label): Promise<void> {
  const transaction = database?.transaction("labels", "readwrite");
  if (!transaction) return;
  const { store, done } = transaction;
  await Promise.all([store.get(changes.id).then((label) => store.put({ ...label, ...changes })), done]);
}

export async function removeVersions(versions: Version[]): Promise<void> {
  const transaction = database?.transaction("versions", "readwrite");
  if (transaction)
    await Promise.all([...versions.map(({ id }) => transaction.store.delete(id)), transaction.done]);
}

export async function removePack(id: string, until = Infinity): Promise<void> {
  const versions = await versionsOf(id);
  const doomed = versions.filter(({ time }) => time <= until);
  await removeVersions(doomed);
  if (doomed.length === versions.length) await database?.delete("labels", id);
}
