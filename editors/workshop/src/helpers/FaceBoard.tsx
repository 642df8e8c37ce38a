// One face, to paint on. The forms under it do all the same things from the keyboard.

import { useRef, useState } from "preact/hooks";
import type { EdgeSort, Face, TerrainKind } from "../python/cardboard";
import type { Corners, Position } from "../python/view";
import { nearestSpace, spanned } from "./geometry";

interface FaceBoardProps {
  face: Face;
  kinds: TerrainKind[];
  size: number;
  /** What a press is taken for. A face of another pack takes none. */
  aim: "spaces" | "edges" | "either" | null;
  onSpaces: (corners: Corners) => Promise<boolean>;
  onEdge: (at: Position, direction: string) => Promise<boolean>;
}

/** How near to an edge the eraser has to be, in spaces, to take it for the target. */
const NEAR_AN_EDGE = 0.2;

// The sheet's styles draw these, on a space that is 10 wide.
function EdgeShape({ sort }: { sort: EdgeSort }) {
  return (
    <g class="hon-edge">
      <path d={sort === "wall" ? "M-5 0h10" : "M-5 0h1.2M5 0h-1.2"} />
      {sort === "window" && <path class="hon-pane" d="M-3-.9h6v1.8h-6z" />}
      {sort === "door" && <path class="hon-way" d="M0-2.6l1.5 2h-3zM0 2.6l1.5-2h-3z" />}
    </g>
  );
}

function TerrainShape({ kind, at: [x, y] }: { kind: TerrainKind; at: Position }) {
  return (
    <g class={`hon-tint-${kind.tint}`} transform={`translate(${x} ${y}) scale(.1)`}>
      <title>{kind.name}</title>
      <rect class="hon-terrain" x={-5} y={-5} width={10} height={10} />
      {kind.path ? (
        <path class="hon-symbol" d={kind.path} />
      ) : (
        <text transform="scale(.55)">{kind.letter}</text>
      )}
    </g>
  );
}

const middleOf = ([, [x1, y1], [x2, y2]]: Face["edges"][number]): Position => [(x1 + x2) / 2, (y1 + y2) / 2];

export function FaceBoard({ face, kinds, size, aim, onSpaces, onEdge }: FaceBoardProps) {
  const svg = useRef<SVGSVGElement>(null);
  const start = useRef<Position | null>(null);
  const [dragged, setDragged] = useState<Corners | null>(null);
  const extent = { columns: size, rows: size };
  const numbers = Array.from({ length: size }, (_, n) => n + 1);

  function pointOf({ clientX, clientY }: PointerEvent): Position {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.current?.getScreenCTM()?.inverse());
    return [x, y];
  }

  function isOnAnEdge([x, y]: Position): boolean {
    return face.edges.some((edge) => {
      const [middleX, middleY] = middleOf(edge);
      const [across, down] = [Math.abs(x - middleX), Math.abs(y - middleY)];
      const [off, along] = Number.isInteger(middleY) ? [across, down] : [down, across];
      return off < NEAR_AN_EDGE && along < 0.5;
    });
  }

  function press(event: PointerEvent): void {
    const point = pointOf(event);
    const space = nearestSpace(point, extent);
    if (aim === "edges" || (aim === "either" && isOnAnEdge(point))) {
      const [across, down] = [point[0] - space[0], point[1] - space[1]];
      const sideways = across < 0 ? "west" : "east";
      void onEdge(space, Math.abs(across) > Math.abs(down) ? sideways : down < 0 ? "north" : "south");
    } else if (aim) {
      svg.current?.setPointerCapture(event.pointerId);
      start.current = space;
      setDragged([space, space]);
    }
  }

  const reachOf = (event: PointerEvent) =>
    start.current && spanned(start.current, nearestSpace(pointOf(event), extent));

  async function release(event: PointerEvent): Promise<void> {
    const corners = reachOf(event);
    start.current = null;
    if (corners) await onSpaces(corners);
    setDragged((now) => (start.current ? now : null));
  }

  return (
    <svg
      ref={svg}
      class="board face"
      data-tool={aim ?? "move"}
      role="img"
      aria-label={`The face ${face.tile}. The forms below it change it.`}
      viewBox={`-0.2 -0.2 ${size + 1} ${size + 1}`}
      onPointerDown={press}
      onPointerMove={(event) => start.current && setDragged(reachOf(event))}
      onPointerUp={(event) => void release(event)}
      onPointerCancel={() => setDragged((start.current = null))}
    >
      {numbers.map((n) => (
        <g key={n}>
          <text class="ruler" transform={`translate(${n} .05) scale(.04)`}>
            {n}
          </text>
          <text class="ruler" transform={`translate(.05 ${n}) scale(.04)`}>
            {n}
          </text>
        </g>
      ))}
      <rect class="ground" x={0.5} y={0.5} width={size} height={size} />
      {face.elements.map(({ kind: word, spaces }) => {
        const kind = kinds.find((it) => it.word === word);
        return kind && spaces.map((at) => <TerrainShape key={String(at)} {...{ kind, at }} />);
      })}
      <path
        class="grid"
        d={[0, ...numbers].map((n) => `M${n + 0.5} .5v${size}M.5 ${n + 0.5}h${size}`).join("")}
      />
      {face.edges.map((edge) => {
        const [x, y] = middleOf(edge);
        return (
          <g
            key={`${x} ${y}`}
            transform={`translate(${x} ${y}) rotate(${Number.isInteger(y) ? 90 : 0}) scale(.1)`}
          >
            <EdgeShape sort={edge[0]} />
          </g>
        );
      })}
      {dragged && (
        <g class="area hon-side-0">
          <rect
            x={dragged[0][0] - 0.5}
            y={dragged[0][1] - 0.5}
            width={dragged[1][0] - dragged[0][0] + 1}
            height={dragged[1][1] - dragged[0][1] + 1}
          />
        </g>
      )}
    </svg>
  );
}
