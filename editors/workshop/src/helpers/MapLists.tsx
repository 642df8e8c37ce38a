// The tiles, zones and pieces of the map, as fields.

import { capitalised } from "../frame/Words";
import { edit } from "../pack/editing";
import type { Area, Piece, Position, View, Zone } from "../python/view";
import { NumberField, Remove, Select, sideChoices, sideClass, TextField } from "./controls";

interface Listed {
  view: View;
  selected: string;
}

/** In the order of the alphabet, but for objectives, which most maps have. */
export const kindChoices = (view: View) =>
  view.choices.kinds
    .map(({ word, name }) => [word, capitalised(name)] as const)
    .sort(([a, one], [b, other]) => +(b === "objective") - +(a === "objective") || one.localeCompare(other));

function PositionFields(props: {
  label: string;
  at: Position;
  step?: number;
  commit: (at: Position, manner: object) => Promise<boolean>;
}) {
  const { label, at, step, commit } = props;
  return (
    <span class="position">
      {["column", "row"].map((axis, index) => (
        <NumberField
          bare
          key={axis}
          label={`${label}: ${axis}`}
          min={step ?? 1}
          step={step}
          value={at[index] ?? 1}
          commit={(value, manner) => commit(at.with(index, value ?? 1) as Position, manner)}
        />
      ))}
    </span>
  );
}

function Whereabouts({ part }: { part: Zone | Piece }) {
  return (
    <TextField
      live
      class="wide"
      label="The sheet says where"
      value={part.text}
      commit={(text, manner) => edit("set_note", part.id, { keyword: "text", text }, manner)}
    />
  );
}

export function Tiles({ view, selected, addTile }: Listed & { addTile: (row: string) => void }) {
  return (
    <>
      {view.map.rows.map((row, down) => (
        <div class="row tiles" key={row.id}>
          {row.tiles.map((tile, across) => (
            <span class="item" key={tile.id} data-id={tile.id} data-selected={selected === tile.id}>
              <TextField
                bare
                label={`Tile ${across + 1} of row ${down + 1}`}
                value={tile.name}
                commit={(name) => edit("rename_tile", tile.id, { name })}
              />
              <button
                class="icon"
                aria-label={`Turn ${tile.name}, now at ${tile.turned} degrees`}
                title="Turn it clockwise"
                onClick={() => void edit("turn_tile", tile.id)}
              >
                ↻
              </button>
              <Remove what={tile.name} part={tile} />
            </span>
          ))}
          <button class="add" aria-label={`Add a tile to row ${down + 1}`} onClick={() => addTile(row.id)}>
            Tile
          </button>
        </div>
      ))}
    </>
  );
}

function AreaFields({ zone, area }: { zone: Zone; area: Area }) {
  const corner = (index: 0 | 1, label: string) => (
    <PositionFields
      label={`${zone.name}, ${label}`}
      at={area.corners[index]}
      commit={(at, manner) => edit("set_area", area.id, { corners: area.corners.with(index, at) }, manner)}
    />
  );
  return (
    <div class="row about">
      from {corner(0, "top left")} to {corner(1, "bottom right")}
      {zone.areas.length > 1 && <Remove what={`this part of ${zone.name}`} part={area} />}
    </div>
  );
}

export function Zones({ view, selected }: Listed) {
  const corner = [1, 1];
  return (
    <>
      {view.map.zones.map((zone) => (
        <div
          class={`card item ${sideClass(view, zone.side)}`}
          key={zone.id}
          data-id={zone.id}
          data-selected={selected === zone.id}
        >
          <div class="row">
            <TextField
              bare
              label="Name of the zone"
              class="wide"
              value={zone.name}
              commit={(name) => edit("rename_zone", zone.id, { name })}
            />
            <Select
              bare
              label={`Who deploys in ${zone.name}`}
              value={zone.side}
              choices={[
                ["", "Nobody deploys"],
                ...view.sides.map((it) => [it.word, `${it.name} deploys`] as const),
              ]}
              commit={(side) => edit("set_zone_side", zone.id, { side })}
            />
            <Remove what={zone.name} part={zone} />
          </div>
          {zone.areas.map((area, index) => (
            <AreaFields key={index} zone={zone} area={area} />
          ))}
          {zone.text && <Whereabouts part={zone} />}
          {(selected === zone.id || !zone.areas.length) && (
            <button class="add" onClick={() => void edit("add_area", zone.id, { corners: [corner, corner] })}>
              {zone.areas.length ? "Another rectangle" : "Put it on the map"}
            </button>
          )}
        </div>
      ))}
    </>
  );
}

export function Pieces({ view, selected }: Listed) {
  return (
    <>
      {view.map.pieces.map((piece, index) => {
        const kind = view.choices.kinds.find((it) => it.word === piece.kind);
        const noun = capitalised(kind?.name ?? "piece");
        const title = `${piece.name || noun} (${index + 1})`;
        const move = (at: Position, manner = {}) => edit("move_piece", piece.piece, { at }, manner);
        return (
          <div
            class={`card item ${sideClass(view, piece.side)}`}
            key={piece.id}
            data-id={piece.id}
            data-selected={selected === piece.id}
          >
            <div class="row">
              <span class="counter">{index + 1}</span>
              <TextField
                bare
                label={`Name of piece ${index + 1}`}
                class="wide"
                placeholder={noun}
                value={piece.name}
                commit={(name) => edit("rename_piece", piece.piece, { name })}
              />
              <Select
                bare
                label={`Side of ${title}`}
                value={piece.side}
                choices={sideChoices(view, "No side")}
                commit={(side) => edit("set_piece_side", piece.piece, { side })}
              />
              <Remove what={title} part={piece} />
            </div>
            <div class="row about">
              {piece.kind ? (
                <Select
                  bare
                  label={`What ${title} is`}
                  value={piece.kind}
                  choices={kindChoices(view)}
                  commit={(kind) => edit("set_piece_kind", piece.piece, { kind })}
                />
              ) : (
                noun
              )}
              {piece.at ? (
                <>
                  {" "}
                  at{" "}
                  <PositionFields
                    label={title}
                    at={piece.at}
                    step={kind?.is_a_unit ? 1 : 0.5}
                    commit={move}
                  />
                </>
              ) : (
                !piece.spaces.length && (
                  <button class="add" onClick={() => void move([1, 1])}>
                    Put it on the map
                  </button>
                )
              )}
            </div>
            {piece.text && <Whereabouts part={piece} />}
          </div>
        );
      })}
    </>
  );
}
