// The map, to point at and drag on. The lists under it do all the same things from the keyboard.

import { useRef, useState } from "preact/hooks";
import { edit } from "../pack/editing";
import type { Area, Corners, Piece, Position, Tile, View, Zone } from "../python/view";
import { sideClass } from "./controls";
import { extentOf, nearestSpace, nearestSpot, shifted, spanned } from "./geometry";

export type Tool = { sort: "move" } | { sort: "zone"; side: string | null } | { sort: "piece"; kind: string };

/** What is being dragged, and where it has got to. */
interface Drag {
  id: string;
  corners: Corners;
  follow: (point: Position) => Corners;
  drop: (corners: Corners) => Promise<boolean>;
}

interface BoardProps {
  view: View;
  tool: Tool;
  selected: string;
  select: (id: string) => void;
  /** Makes an edit that adds a line of that sort, and then selects the line. */
  add: (name: string, address: string, values?: object) => Promise<boolean>;
}

const NEW = "new";
const MARGIN = 1.3;
/** Text is drawn large and scaled down, since browsers have a least font size. */
const TEXT_SCALE = 0.05;

function Label({ at: [x, y], text, ...more }: { at: Position; text: string; class?: string }) {
  return (
    <text transform={`translate(${x} ${y}) scale(${TEXT_SCALE})`} class={more.class}>
      {text.length > 24 ? `${text.slice(0, 23)}…` : text}
    </text>
  );
}

function box([[left, top], [right, bottom]]: Corners) {
  return { x: left - 0.5, y: top - 0.5, width: right - left + 1, height: bottom - top + 1 };
}

function TileShape({ tile, at: [x, y], size }: { tile: Tile; at: Position; size: number }) {
  const lines = Array.from({ length: size - 1 }, (_, n) => `M${n + 1} 0v${size}M0 ${n + 1}h${size}`).join("");
  return (
    <g transform={`translate(${x} ${y})`}>
      <rect class="ground" width={size} height={size} data-tile={tile.id} />
      <path class="grid" d={lines} />
    </g>
  );
}

export function Board({ view, tool, selected, select, add }: BoardProps) {
  const { rows, zones, pieces, tile_size: size } = view.map;
  const extent = extentOf(view.map);
  const svg = useRef<SVGSVGElement>(null);
  const held = useRef<(Drag & { first: string }) | null>(null);
  const [drag, setDrag] = useState<Drag | null>(null);

  function pointOf({ clientX, clientY }: PointerEvent): Position {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.current?.getScreenCTM()?.inverse());
    return [x, y];
  }

  function grab(event: PointerEvent, started: Drag): void {
    event.stopPropagation();
    svg.current?.setPointerCapture(event.pointerId);
    held.current = { ...started, first: String(started.corners) };
    setDrag(started);
  }

  function pull(event: PointerEvent): void {
    if (held.current)
      setDrag((held.current = { ...held.current, corners: held.current.follow(pointOf(event)) }));
  }

  async function release(): Promise<void> {
    const ended = held.current;
    held.current = null;
    if (ended && (ended.id === NEW || String(ended.corners) !== ended.first)) await ended.drop(ended.corners);
    setDrag(held.current);
  }

  function spotFor(kind: string | null) {
    const snap = view.choices.kinds.find((it) => it.word === kind)?.is_a_unit ? nearestSpace : nearestSpot;
    return (point: Position): Corners => [snap(point, extent), snap(point, extent)];
  }

  function pressBoard(event: PointerEvent): void {
    const start = pointOf(event);
    if (tool.sort === "zone") {
      const follow = (point: Position) => spanned(nearestSpace(start, extent), nearestSpace(point, extent));
      grab(event, {
        id: NEW,
        corners: follow(start),
        follow,
        drop: (corners) => add("add_zone", "", { corners, side: tool.side }),
      });
    } else if (tool.sort === "piece") {
      const follow = spotFor(tool.kind);
      grab(event, {
        id: NEW,
        corners: follow(start),
        follow,
        drop: ([at]) => add("add_piece", "", { kind: tool.kind, at }),
      });
    } else select((event.target as SVGElement).dataset.tile ?? "");
  }

  function pressArea(event: PointerEvent, zone: Zone, { id, corners }: Area, anchor?: Position): void {
    if (tool.sort !== "move") return;
    const start = pointOf(event);
    const follow = (point: Position) =>
      anchor ? spanned(anchor, nearestSpace(point, extent)) : shifted(corners, start, point, extent);
    select(zone.id);
    grab(event, { id, corners, follow, drop: (corners) => edit("set_area", id, { corners }) });
  }

  function pressPiece(event: PointerEvent, { id, at, kind, piece }: Piece): void {
    if (tool.sort !== "move") return;
    select(id);
    if (at)
      grab(event, {
        id,
        corners: [at, at],
        follow: spotFor(kind),
        drop: ([at]) => edit("move_piece", piece, { at }),
      });
    else event.stopPropagation();
  }

  function drawArea(zone: Zone, area: Area, index: number) {
    const corners = drag?.id === area.id ? drag.corners : area.corners;
    const [[left, top], [right, bottom]] = corners;
    const isTall = bottom - top > right - left && right - left < 3;
    return (
      <g key={index} class={`area ${sideClass(view, zone.side)}`} data-selected={selected === zone.id}>
        <rect {...box(corners)} onPointerDown={(event) => pressArea(event, zone, area)} />
        <g
          transform={`translate(${(left + right) / 2} ${isTall ? (top + bottom) / 2 : bottom}) rotate(${isTall ? -90 : 0})`}
        >
          {index === 0 && <Label at={[0, 0]} text={zone.name} />}
        </g>
      </g>
    );
  }

  function drawHandles(zone: Zone, area: Area) {
    const [[left, top], [right, bottom]] = drag?.id === area.id ? drag.corners : area.corners;
    const handle = (x: number, y: number, anchor: Position) => (
      <circle
        class="handle"
        cx={x}
        cy={y}
        r={0.3}
        onPointerDown={(event) => pressArea(event, zone, area, anchor)}
      />
    );
    return (
      <g key={area.id} class={sideClass(view, zone.side)}>
        {handle(left - 0.4, top - 0.4, [right, bottom])}
        {handle(right + 0.4, top - 0.4, [left, bottom])}
        {handle(left - 0.4, bottom + 0.4, [right, top])}
        {handle(right + 0.4, bottom + 0.4, [left, top])}
      </g>
    );
  }

  function drawPiece(piece: Piece, index: number) {
    const spots = drag?.id === piece.id ? [drag.corners[0]] : piece.at ? [piece.at] : piece.spaces;
    return spots.map(([x, y]) => (
      <g
        key={`${piece.id} ${String(piece.at ? "" : [x, y])}`}
        class={`piece ${sideClass(view, piece.side)}`}
        data-selected={selected === piece.id}
        onPointerDown={(event) => pressPiece(event, piece)}
      >
        <circle cx={x} cy={y} r={0.45} />
        <Label at={[x, y]} text={String(index + 1)} />
      </g>
    ));
  }

  function button(at: Position, text: string, title: string, action: () => Promise<boolean>) {
    return (
      <g
        class="board-button"
        onPointerDown={(event) => event.stopPropagation()}
        onClick={() => void action()}
      >
        <title>{title}</title>
        <circle cx={at[0]} cy={at[1]} r={0.45} />
        <Label at={at} text={text} />
      </g>
    );
  }

  const tiles = rows.flatMap((row, down) =>
    row.tiles.map((tile, across) => ({ tile, at: [across * size + 0.5, down * size + 0.5] as Position })),
  );
  const step = extent.columns > 21 ? 2 : 1;
  const ruler = (count: number) => Array.from({ length: Math.ceil(count / step) }, (_, n) => n * step + 1);
  return (
    <svg
      ref={svg}
      class="board"
      data-tool={tool.sort}
      role="img"
      aria-label="The map. The lists below it describe it, and change it."
      viewBox={`-0.4 -0.3 ${extent.columns + 0.9 + MARGIN} ${extent.rows + 0.8 + MARGIN}`}
      onPointerDown={pressBoard}
      onPointerMove={pull}
      onPointerUp={() => void release()}
      onPointerCancel={() => setDrag((held.current = null))}
    >
      {ruler(extent.columns).map((n) => (
        <Label key={n} class="ruler" at={[n, 0.1]} text={String(n)} />
      ))}
      {ruler(extent.rows).map((n) => (
        <Label key={n} class="ruler" at={[0.05, n]} text={String(n)} />
      ))}
      {tiles.map(({ tile, at }) => (
        <TileShape key={tile.id} {...{ tile, at, size }} />
      ))}
      {zones.map((zone) => zone.areas.map((area, index) => drawArea(zone, area, index)))}
      {tiles.map(({ tile, at: [x, y] }) => (
        <g key={tile.id} data-selected={selected === tile.id} class="tile">
          <rect x={x} y={y} width={size} height={size} />
          <Label
            at={[x + size / 2, y + 0.5]}
            text={tile.turned ? `${tile.name}, ${tile.turned}°` : tile.name}
          />
          {tool.sort === "move" &&
            button([x + size - 1.5, y + 0.55], "↻", `Turn ${tile.name}`, () => edit("turn_tile", tile.id))}
        </g>
      ))}
      {tool.sort === "move" &&
        zones
          .filter((it) => it.id === selected)
          .map((zone) => zone.areas.map((area) => drawHandles(zone, area)))}
      {pieces.map(drawPiece)}
      {drag?.id === NEW && tool.sort === "zone" && (
        <g class={`area ${sideClass(view, tool.side)}`}>
          <rect {...box(drag.corners)} />
        </g>
      )}
      {drag?.id === NEW && tool.sort === "piece" && (
        <g class="piece hon-side-0">
          <circle cx={drag.corners[0][0]} cy={drag.corners[0][1]} r={0.45} />
        </g>
      )}
      {rows.map((row, down) =>
        button(
          [row.tiles.length * size + 1.2, (down + 0.5) * size + 0.5],
          "+",
          "Add a tile to this row",
          () => add("add_tile", row.id),
        ),
      )}
      {button([size / 2 + 0.5, extent.rows + 1.2], "+", "Add a row", () => add("add_tile", ""))}
    </svg>
  );
}
