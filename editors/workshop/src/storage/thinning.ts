// Which earlier versions are no longer worth their room.

import type { Version } from "./database";

const ALWAYS_KEPT = 50;
const HOUR = 3_600_000;
const DAY = 24 * HOUR;

/** Beyond the newest few, the last of each hour is kept for a week, and the last of each day for good. */
export function surplus(oldestFirst: Version[], now: number): Version[] {
  const period = ({ time }: Version) => {
    const length = now - time < 7 * DAY ? HOUR : DAY;
    return time - (time % length);
  };
  return oldestFirst.slice(0, -ALWAYS_KEPT).filter((version, index) => {
    const next = oldestFirst[index + 1];
    return index > 0 && next !== undefined && period(next) === period(version);
  });
}
