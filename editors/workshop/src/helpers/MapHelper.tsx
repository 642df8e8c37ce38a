import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { reading } from "../pack/checking";
import { edit } from "../pack/editing";
import type { View } from "../python/view";
import { Adders, AskChoice, AskNumber } from "./AddForm";
import { Board, type Tool } from "./Board";
import { Field, Options, Section, sideChoices } from "./controls";
import { kindChoices, Pieces, Tiles, Zones } from "./MapLists";

const HINTS = {
  move: "Drag a piece or a zone. Pick a zone to stretch it by its corners.",
  zone: "Drag across the map, from one corner of the zone to the other.",
  piece: "Press on a space, or on the corner of four.",
};

const idsOn = ({ rows, zones, pieces }: View["map"]) =>
  [...rows.flatMap((it) => it.tiles), ...zones, ...pieces].map((it) => it.id);

export function MapHelper({ view }: { view: View }) {
  const kinds = kindChoices(view);
  const [sort, setSort] = useState<Tool["sort"]>("move");
  const [side, setSide] = useState(view.sides[0]?.word ?? "");
  const [kind, setKind] = useState(view.map.pieces.at(-1)?.kind ?? kinds[0]?.[0] ?? "");
  const [selection, setSelection] = useState({ id: "", isNew: false });
  const lists = useRef<HTMLDivElement>(null);
  const selected = selection.id;

  useLayoutEffect(() => {
    const item = lists.current?.querySelector<HTMLElement>("[data-selected=true]");
    item?.scrollIntoView({ block: "nearest" });
    // On a tablet, taking the focus would put the keyboard over the map.
    if (selection.isNew && matchMedia("(pointer: fine)").matches) {
      item?.querySelector("input")?.focus({ preventScroll: true });
      item?.querySelector("input")?.select();
    }
  }, [selection]);

  async function add(name: string, address: string, values = {}): Promise<boolean> {
    const focused = document.activeElement;
    const wasAdded = await edit(name, address, values);
    const now = reading.peek()?.view;
    const id = now && idsOn(now.map).find((it) => !idsOn(view.map).includes(it));
    // The author may have gone on to another field or tool in the meantime.
    const hasWaited = [focused, document.body].includes(document.activeElement);
    if (wasAdded && id && hasWaited) setSelection({ id, isNew: true });
    setSort((chosen) => (chosen === sort ? "move" : chosen));
    return wasAdded;
  }

  const tool: Tool = {
    move: { sort: "move" as const },
    zone: { sort: "zone" as const, side: side || null },
    piece: { sort: "piece" as const, kind },
  }[sort];
  const toolButton = (each: Tool["sort"], title: string) => (
    <button aria-pressed={sort === each} onClick={() => setSort(each)}>
      {title}
    </button>
  );
  const hasTiles = view.map.rows.length > 0;
  return (
    <>
      {hasTiles && (
        <div class="drawing-board">
          <div class="buttons tools" role="group" aria-label="Map tools">
            {toolButton("move", "Move")}
            {toolButton("zone", "Draw a zone")}
            {toolButton("piece", "Place a piece")}
            {sort !== "move" && (
              <Field bare label={sort === "zone" ? "Who deploys there" : "What to place"}>
                <select
                  value={sort === "zone" ? side : kind}
                  onChange={(it) => (sort === "zone" ? setSide : setKind)(it.currentTarget.value)}
                >
                  <Options choices={sort === "zone" ? sideChoices(view, "No side") : kinds} />
                </select>
              </Field>
            )}
          </div>
          <Board {...{ view, tool, selected, add }} select={(id) => setSelection({ id, isNew: false })} />
          <p class="about">{HINTS[sort]}</p>
        </div>
      )}
      <div ref={lists} class="map-lists">
        <Section title="Tiles" about="Name each as it is printed, such as C1-A.">
          <Tiles view={view} selected={selected} addTile={(row) => void add("add_tile", row)} />
          <div class="buttons">
            <button class="add" onClick={() => void add("add_tile", "")}>
              {hasTiles ? "Row of tiles" : "First tile"}
            </button>
          </div>
        </Section>
        {(hasTiles || view.map.zones.length > 0) && (
          <Section title="Zones">
            <Zones view={view} selected={selected} />
            <div class="buttons">
              <button
                class="add"
                aria-label="Add a zone"
                onClick={() =>
                  void add("add_zone", "", {
                    side: null,
                    corners: [
                      [1, 1],
                      [2, 2],
                    ],
                  })
                }
              >
                Zone
              </button>
            </div>
          </Section>
        )}
        {(hasTiles || view.map.pieces.length > 0) && (
          <Section title="Pieces">
            <Pieces view={view} selected={selected} />
            <Adders
              forms={[
                {
                  button: "Piece",
                  label: "Add a piece",
                  children: (
                    <>
                      <AskChoice name="kind" label="What" choices={kinds} />
                      <AskNumber name="column" label="Column" min={1} initial={4} />
                      <AskNumber name="row" label="Row" min={1} initial={4} />
                    </>
                  ),
                  submit: (it) =>
                    add("add_piece", "", {
                      kind: it.text("kind"),
                      at: [it.number("column"), it.number("row")],
                    }),
                },
              ]}
            />
          </Section>
        )}
      </div>
    </>
  );
}
