import { useState } from "preact/hooks";
import { capitalised, plural } from "../frame/Words";
import { edit } from "../pack/editing";
import type { Army, Entry, Offers, View } from "../python/view";
import { Adders, type Answers, AskChoice, AskNumber, AskText } from "./AddForm";
import { Field, NumberField, Options, Remove, sideClass, TextField } from "./controls";

const EXAMPLES: Record<string, string> = {
  tile: "Rifle Platoon",
  unit: "Fire Team",
  option: "Pick one, or type its name",
  group: "Reserves",
  formation: "Pick one",
};
/** What each sort of line can hold. */
const CONTENTS: Record<string, string[]> = {
  tile: ["unit", "option"],
  formation: ["unit", "option"],
  unit: ["option"],
  option: ["unit"],
  group: ["tile", "unit"],
};

interface Context {
  view: View;
  side: string;
}

function entryForm({ side }: Context, keyword: string, address: string, owner: string) {
  return {
    button: capitalised(keyword),
    label: `Add ${keyword === "option" ? "an" : "a"} ${keyword} to ${owner}`,
    children: (
      <>
        <AskText name="name" label="Name" placeholder={EXAMPLES[keyword]} list={`known-${keyword}s`} />
        {keyword !== "group" && (
          <AskNumber
            name="copies"
            label={keyword === "option" ? "Markers" : "How many"}
            min={1}
            placeholder="1"
          />
        )}
        {keyword !== "group" && (
          <AskNumber name="price" label="Points" placeholder={keyword === "option" ? "usual" : "0"} />
        )}
      </>
    ),
    submit: (it: Answers) =>
      edit("add_entry", address, {
        side,
        keyword,
        name: it.text("name"),
        copies: it.number("copies"),
        price: it.number("price"),
      }),
  };
}

/** No form, if nothing fits. */
function recruitForms(side: string, offers: Offers[], address: string, owner: string) {
  const form = {
    button: "From a box",
    label: `Recruit from a box for ${owner}`,
    verb: "Recruit",
    children: (
      <Field label={address ? "Option" : "Recruitment tile"} class="wide">
        <select name="choice">
          {offers.map(({ title, choices }) => (
            <optgroup key={title} label={title}>
              <Options choices={choices} />
            </optgroup>
          ))}
        </select>
      </Field>
    ),
    submit: (it: Answers) => edit("recruit", address, { side, choice: it.text("choice") }),
  };
  return offers.length ? [form] : [];
}

function reinforcementsForm(side: string, owner: string) {
  return {
    button: "Reinforcements",
    label: `Add reinforcements to ${owner}`,
    children: (
      <>
        <AskText name="name" label="Name of the group" defaultValue="Reserves" />
        <AskNumber name="turn" label="Arrives on turn" min={1} initial={3} />
        <AskText name="way" label="Enters by" placeholder="the north road" />
      </>
    ),
    submit: (it: Answers) =>
      edit("add_reinforcements", "", {
        side,
        name: it.text("name"),
        turn: it.number("turn"),
        way: it.text("way"),
      }),
  };
}

function abilityForm({ view }: Context, entry: Entry) {
  return {
    button: "Ability",
    label: `Add an ability to ${entry.name}`,
    children: (
      <AskChoice name="name" label="Ability" choices={view.choices.abilities.map((it) => [it, it])} />
    ),
    submit: (it: Answers) => edit("add_ability", entry.id, { name: it.text("name") }),
  };
}

function Line({ entry, ...context }: Context & { entry: Entry }) {
  const { id, name, recruits } = entry;
  const keyword = recruits ?? entry.keyword;
  const isAHeading = keyword !== "unit" && keyword !== "option";
  const [isOpen, setOpen] = useState(false);
  // A unit that is written under a recruited line would replace those in its box.
  const contents = (CONTENTS[keyword] ?? []).filter((it) => !recruits || it !== "unit");
  const forms = [
    ...recruitForms(context.side, entry.offers, id, name),
    ...contents.map((inner) => entryForm(context, inner, id, name)),
  ];
  return (
    <li class={`entry entry-${keyword}`}>
      <div class="row">
        <span class="keyword-label">{keyword}</span>
        {recruits ? (
          <span class="field wide recruited">{name}</span>
        ) : (
          <TextField
            bare
            label={`Name of the ${keyword}`}
            class="wide"
            value={name}
            list={`known-${keyword}s`}
            commit={(name) => edit("rename_entry", id, { name })}
          />
        )}
        {keyword !== "group" && (
          <>
            <NumberField
              bare
              class="times"
              label={`How many of ${name}`}
              min={1}
              placeholder="1"
              value={entry.copies}
              commit={(copies, manner) => edit("set_copies", id, { copies }, manner)}
            />
            <NumberField
              bare
              label={`Points for ${name}`}
              placeholder={entry.is_priced ? String(entry.usual_price) : "?"}
              value={entry.price}
              commit={(price, manner) => edit("set_price", id, { price }, manner)}
            />
          </>
        )}
        <button
          class={isAHeading || !forms.length ? "icon absent" : "icon"}
          aria-label={`More for ${name}`}
          title="Add to it"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          +
        </button>
        <Remove what={name} part={entry} />
      </div>
      <div class="contents">
        {entry.summary && <p class="about">{entry.summary}</p>}
        {entry.abilities.map((ability) => (
          <span class="chip" key={ability.id}>
            {ability.name}
            <Remove what={`${ability.name} from ${name}`} part={ability} />
          </span>
        ))}
        <Lines entries={entry.entries} {...context} />
        {(isAHeading || isOpen) && (
          <Adders forms={keyword === "unit" ? [...forms, abilityForm(context, entry)] : forms} />
        )}
      </div>
    </li>
  );
}

function Lines({ entries, ...context }: Context & { entries: Entry[] }) {
  if (!entries.length) return null;
  return (
    <ul class="entries">
      {entries.map((entry) => (
        <Line key={entry.id} entry={entry} {...context} />
      ))}
    </ul>
  );
}

function ArmyList({ view, army }: { view: View; army: Army }) {
  const { side, id, stated } = army;
  const name = view.sides.find((it) => it.word === side)?.name ?? side;
  const keywords = ["tile", "unit", ...(view.choices.formations.length ? ["formation"] : []), "group"];
  return (
    <section class={`part army ${sideClass(view, side)}`} tabIndex={-1} aria-label={`${name} army`}>
      <h2>
        {name}{" "}
        <output aria-label={`${name} total`}>
          {plural(army.total, "point")}
          {army.has_unknown_prices && " + ?"}
        </output>
      </h2>
      {army.entries.length > 0 && (
        <p class="columns" aria-hidden="true">
          <span>How many</span> <span>Points</span>
        </p>
      )}
      <Lines view={view} side={side} entries={army.entries} />
      <Adders
        forms={[
          ...recruitForms(side, army.offers, "", name),
          ...keywords.map((it) => entryForm({ view, side }, it, "", name)),
          reinforcementsForm(side, name),
        ]}
      />
      {id && stated !== null && (
        <NumberField
          label="Total that the text states"
          placeholder="none"
          value={stated}
          commit={(price, manner) => edit("set_price", id, { price }, manner)}
        />
      )}
    </section>
  );
}

export function Armies({ view }: { view: View }) {
  const { options, formations } = view.choices;
  return (
    <>
      <p class="about lead">
        Recruit tiles from a box and fill their slots, or copy the names and points from your own. The lists
        of the boxes are model-transcribed, so check them against your pieces. A line's points are for all its
        copies.
      </p>
      {view.armies.map((army) => (
        <ArmyList key={army.side} view={view} army={army} />
      ))}
      <datalist id="known-options">
        <Options
          choices={options.map(({ name, price }) => [name, price === null ? "" : plural(price, "point")])}
        />
      </datalist>
      <datalist id="known-formations">
        <Options choices={formations.map((name) => [name, ""])} />
      </datalist>
    </>
  );
}
