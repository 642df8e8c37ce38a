// The terrain, walls, doors and windows of each of the map's tiles.

import { useState } from "preact/hooks";
import { capitalised } from "../frame/Words";
import { edit } from "../pack/editing";
import type { View } from "../python/view";
import { Adders, AskChoice, AskNumber } from "./AddForm";
import { type Choice, Field, Options, Section } from "./controls";
import { FaceBoard } from "./FaceBoard";

const ON_AN_EDGE = "Press on the edge between two spaces.";
const TOOLS = {
  paint: { title: "Paint", aim: "spaces", hint: "Press on a space, or drag across several." },
  wall: { title: "Wall", aim: "edges", hint: ON_AN_EDGE },
  door: { title: "Door", aim: "edges", hint: ON_AN_EDGE },
  window: { title: "Window", aim: "edges", hint: ON_AN_EDGE },
  erase: {
    title: "Erase",
    aim: "either",
    hint: "Press on a wall, a door or a window, or drag across spaces.",
  },
} as const;
type Tool = keyof typeof TOOLS;

const named = (words: string[]): Choice[] => words.map((it) => [it, capitalised(it)]);

export function Faces({ view }: { view: View }) {
  const { faces, terrain } = view.cardboard;
  const [wanted, setWanted] = useState("");
  const [tool, setTool] = useState<Tool>("paint");
  const inUse = faces.flatMap((it) => it.elements)[0]?.kind;
  const [brush, setBrush] = useState(terrain.find((it) => it.word === inUse) ?? terrain[0]);
  const face = faces.find((it) => it.tile === wanted) ?? faces[0];
  if (!face || !brush)
    return <Section title="Faces" about="Lay out some tiles under Map first." children={null} />;

  const { tile } = face;
  const kinds = terrain.map((it): Choice => [it.word, capitalised(it.name)]);
  const tiles = faces.map((it): Choice => [it.tile, it.is_declared ? it.tile : `${it.tile} (not yet said)`]);
  const isErasing = tool === "erase";
  return (
    <Section
      title="Faces"
      about="Copy each tile as it is printed, unturned. The sheet turns it with the map."
    >
      <div class="row">
        <Field label="Tile">
          <select value={tile} onChange={(it) => setWanted(it.currentTarget.value)}>
            <Options choices={tiles} />
          </select>
        </Field>
        {!face.pack && (
          <button onClick={() => void edit(face.is_declared ? "remove_face" : "add_face", "", { tile })}>
            {face.is_declared ? "Forget this face" : "It is all open ground"}
          </button>
        )}
      </div>
      {!face.pack && (
        <div class="buttons tools" role="group" aria-label="Face tools">
          {(Object.keys(TOOLS) as Tool[]).map((each) => (
            <button key={each} aria-pressed={tool === each} onClick={() => setTool(each)}>
              {TOOLS[each].title}
            </button>
          ))}
        </div>
      )}
      <FaceBoard
        face={face}
        kinds={terrain}
        size={view.map.tile_size}
        aim={face.pack ? null : TOOLS[tool].aim}
        onSpaces={(corners) =>
          edit("paint", "", { tile, corners, kind: isErasing ? null : brush.word, walled: brush.walled })
        }
        onEdge={(at, direction) =>
          edit("set_edge", "", { tile, at, direction, sort: isErasing ? null : tool })
        }
      />
      {!face.pack && tool === "paint" && (
        <div class="row ticks">
          <Field bare label="What to paint">
            <select
              value={brush.word}
              onChange={({ currentTarget }) =>
                setBrush(terrain.find((it) => it.word === currentTarget.value))
              }
            >
              <Options choices={kinds} />
            </select>
          </Field>
          <label>
            <input
              type="checkbox"
              checked={brush.walled}
              onChange={(it) => setBrush({ ...brush, walled: it.currentTarget.checked })}
            />
            with a wall all round
          </label>
        </div>
      )}
      <p class="about">
        {face.pack ? `The pack ${face.pack} has this face. Change it there.` : TOOLS[tool].hint}
      </p>
      {!face.pack && (
        <Adders
          forms={[
            {
              button: "Terrain",
              label: "Add terrain",
              children: (
                <>
                  <AskChoice name="kind" label="What" choices={[...kinds, ["", "Open ground"]]} />
                  <AskNumber name="column" label="Column" min={1} initial={1} />
                  <AskNumber name="row" label="Row" min={1} initial={1} />
                  <AskNumber name="last_column" label="To column" min={1} placeholder="" />
                  <AskNumber name="last_row" label="To row" min={1} placeholder="" />
                </>
              ),
              submit(it) {
                const [column, row, kind] = [it.number("column"), it.number("row"), it.choice("kind")];
                const last = [it.number("last_column") ?? column, it.number("last_row") ?? row];
                const walled = terrain.some((each) => each.word === kind && each.walled);
                return edit("paint", "", { tile, corners: [[column, row], last], kind, walled });
              },
            },
            {
              button: "Wall, door or window",
              label: "Add a wall, a door or a window",
              children: (
                <>
                  <AskChoice
                    name="sort"
                    label="What"
                    choices={[...named(["wall", "door", "window"]), ["", "Nothing"]]}
                  />
                  <AskChoice
                    name="direction"
                    label="Side"
                    choices={named(["north", "east", "south", "west"])}
                  />
                  <AskNumber name="column" label="Column" min={1} initial={1} />
                  <AskNumber name="row" label="Row" min={1} initial={1} />
                </>
              ),
              submit: (it) =>
                edit("set_edge", "", {
                  tile,
                  at: [it.number("column"), it.number("row")],
                  direction: it.text("direction"),
                  sort: it.choice("sort"),
                }),
            },
          ]}
        />
      )}
    </Section>
  );
}
