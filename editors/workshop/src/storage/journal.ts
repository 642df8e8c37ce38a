// The versions that are on their way into the database.
//
// A browser drops the writes that are still queued when a page is reloaded or closed, and on a slow
// disk that can be seconds of typing. Local storage takes a write at once, so each version waits there.

import type { Version } from "./database";

const PREFIX = "hon-workshop version ";

/** With the time in the key, removing an entry can never take a later one with it. */
const keyOf = ({ id, time }: Version) => `${PREFIX}${id} ${time}`;

/** Local storage may be full or refused while the database still works. */
function attempt<Result>(use: () => Result, otherwise: Result): Result {
  try {
    return use();
  } catch {
    return otherwise;
  }
}

const keysFrom = (start: string) => Object.keys(localStorage).filter((key) => key.startsWith(start));

/** Says whether there was room. */
export function add(version: Version): boolean {
  return attempt(() => {
    const earlier = keysFrom(`${PREFIX}${version.id} `);
    localStorage.setItem(keyOf(version), JSON.stringify(version));
    for (const key of earlier) localStorage.removeItem(key);
    return true;
  }, false);
}

export function remove(version: Version): void {
  attempt(() => localStorage.removeItem(keyOf(version)), undefined);
}

/** Those of every tab, whether it is still open or not. */
export function versions(): Version[] {
  const texts = attempt(() => keysFrom(PREFIX).map((key) => localStorage.getItem(key)), []);
  return texts.flatMap((text) => (text ? [JSON.parse(text) as Version] : []));
}
