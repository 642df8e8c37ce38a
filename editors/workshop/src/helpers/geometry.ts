// Places on the board, in the language's own numbers: (1, 1) is the middle of the top-left space.

import type { Corners, Position, View } from "../python/view";

export interface Extent {
  columns: number;
  rows: number;
}

const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

export function extentOf({ rows, tile_size }: View["map"]): Extent {
  return {
    columns: tile_size * Math.max(0, ...rows.map((it) => it.tiles.length)),
    rows: tile_size * rows.length,
  };
}

export function nearestSpace([x, y]: Position, { columns, rows }: Extent): Position {
  return [clamp(Math.round(x), 1, columns), clamp(Math.round(y), 1, rows)];
}

/** The middle of a space or the corner of four, whichever is nearer. */
export function nearestSpot(point: Position, extent: Extent): Position {
  const [x, y] = point;
  const space = nearestSpace(point, extent);
  const corner: Position = [
    clamp(Math.floor(x), 0, extent.columns) + 0.5,
    clamp(Math.floor(y), 0, extent.rows) + 0.5,
  ];
  const away = ([column, row]: Position) => Math.hypot(column - x, row - y);
  return away(space) <= away(corner) ? space : corner;
}

export function spanned([x1, y1]: Position, [x2, y2]: Position): Corners {
  return [
    [Math.min(x1, x2), Math.min(y1, y2)],
    [Math.max(x1, x2), Math.max(y1, y2)],
  ];
}

/** The rectangle moved as far as a drag went, but not off the board. */
export function shifted(
  [[left, top], [right, bottom]]: Corners,
  from: Position,
  to: Position,
  extent: Extent,
): Corners {
  const across = clamp(Math.round(to[0] - from[0]), 1 - left, extent.columns - right);
  const down = clamp(Math.round(to[1] - from[1]), 1 - top, extent.rows - bottom);
  return spanned([left + across, top + down], [right + across, bottom + down]);
}
