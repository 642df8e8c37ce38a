// Small questions about the files of a pack.

import type { Files } from "../python/requests";

export const sameFiles = (one: Files, other: Files): boolean =>
  one === other ||
  (Object.keys(one).length === Object.keys(other).length &&
    Object.entries(one).every(([name, text]) => other[name] === text));

export const sizeOf = (files: Files): number =>
  Object.values(files).reduce((sum, text) => sum + text.length, 0);

const FORBIDDEN = /^\.|[<>:"\\|?*\p{C}]|[. ]$|^(con|prn|aux|nul|(com|lpt)\d)(\.|$)/iu;

/** Whether every system can unpack a file of that path, and `hon` will then read it. */
export const isFileName = (path: string): boolean =>
  path.length <= 200 &&
  /\.hon(\.txt)?$/i.test(path) &&
  path.split("/").every((it) => it && !FORBIDDEN.test(it));

/** The one stretch of a text that has to be replaced to make another. */
export function difference(before: string, after: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(before.length, after.length);
  let [from, tail] = [0, 0];
  while (from < shorter && before[from] === after[from]) from++;
  while (tail < shorter - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}
