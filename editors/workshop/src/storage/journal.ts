// The saves and deletions that are on their way into the database.
//
// A browser drops the writes that are still queued when a page is reloaded or closed, and on a slow
// disk that can be seconds of typing. Local storage takes a write at once, so each one waits there.

import type { Version } from "./database";

/** Local storage may be full or refused while the database still works. */
function attempt<Result>(use: () => Result, otherwise: Result): Result {
  try {
    return use();
  } catch {
    return otherwise;
  }
}

const keysFrom = (start: string) => Object.keys(localStorage).filter((key) => key.startsWith(start));

class Journal<Entry extends { id: string; time: number }> {
  constructor(private readonly prefix: string) {}

  /** Replaces any earlier entry with its id, and says whether there was room. */
  add(entry: Entry): boolean {
    return attempt(() => {
      const earlier = keysFrom(`${this.prefix} ${entry.id} `).filter((key) => key !== this.keyOf(entry));
      localStorage.setItem(this.keyOf(entry), JSON.stringify(entry));
      for (const key of earlier) localStorage.removeItem(key);
      return true;
    }, false);
  }

  remove(entry: Entry): void {
    attempt(() => localStorage.removeItem(this.keyOf(entry)), undefined);
  }

  /** Those of every tab, whether it is still open or not. */
  entries(): Entry[] {
    const texts = attempt(() => keysFrom(`${this.prefix} `).map((key) => localStorage.getItem(key)), []);
    return texts.flatMap((text) => (text ? [JSON.parse(text) as Entry] : []));
  }

  /** With the time in the key, removing an entry can never take a later one with it. */
  private keyOf({ id, time }: Entry): string {
    return `${this.prefix} ${id} ${time}`;
  }
}

export const versions = new Journal<Version>("hon-workshop version");
/** Each has the id of a pack, and the time of the last version that the author meant to delete. */
export const deletions = new Journal<{ id: string; time: number }>("hon-workshop deletion");
