import { edit } from "../pack/editing";
import type { Text, View } from "../python/view";
import { Adders, AskText } from "./AddForm";
import { NumberField, Remove, Section, Select, sideChoices, sideClass, TextField } from "./controls";
import { Endings, Facts, Impossibilities } from "./Facts";
import { Events, Setup } from "./Timeline";
import { Victory } from "./Victory";

/** The strings of one sort of note. The first is there to be filled in, even if the text has none. */
function Notes(props: { keyword: string; label: string; texts: Text[]; rows?: number; placeholder: string }) {
  const { keyword, label, texts, rows, placeholder } = props;
  const [first, ...others] = texts;
  const shared = { rows, live: true, class: "wide" };
  return (
    <>
      <TextField
        {...shared}
        {...{ label, placeholder }}
        value={first?.text ?? ""}
        commit={(text, manner) => edit("set_note", "", { keyword, text }, manner)}
      />
      {others.map(({ id, text }, index) => (
        <TextField
          {...shared}
          bare
          key={id}
          label={`${label}, part ${index + 2}`}
          value={text}
          commit={(text, manner) => edit("set_string", id, { text }, manner)}
        />
      ))}
    </>
  );
}

function Sides({ view }: { view: View }) {
  return (
    <Section title="Sides and turns">
      <div class="row">
        {view.sides.map((side, index) => (
          <div class={`side-name ${sideClass(view, side.word)}`} key={side.id}>
            <TextField
              label={`Side ${index + 1}`}
              value={side.name}
              commit={(name) => edit("rename_side", side.id, { name })}
            />
            {view.sides.length > 2 && <Remove what={side.name} part={side} />}
          </div>
        ))}
      </div>
      <div class="row">
        <NumberField
          label="Turns"
          min={1}
          value={view.turns}
          commit={(turns, manner) => edit("set_turns", "", { turns }, manner)}
        />
        <Select
          label="Initiative"
          value={view.initiative}
          choices={sideChoices(view)}
          commit={(side) => edit("set_initiative", "", { side })}
        />
      </div>
      <Adders
        forms={[
          {
            button: "Side",
            label: "Add a side",
            children: <AskText name="name" label="Name" placeholder="Resistance" />,
            submit: (it) => edit("add_side", "", { name: it.text("name") }),
          },
        ]}
      />
    </Section>
  );
}

function Pack({ view }: { view: View }) {
  return (
    <Section title="Books and boxes">
      <Notes keyword="box" label="Boxes needed" placeholder="Core box" texts={view.boxes} />
      {view.pack !== null && (
        <>
          <TextField
            label="Name of the pack"
            class="wide"
            value={view.pack}
            commit={(name) => edit("rename_pack", "", { name })}
          />
          <fieldset class="ticks">
            <legend>Use the rules, abilities and options of</legend>
            {view.choices.books.map(({ name, is_required, is_seen }) => (
              <label key={name}>
                <input
                  type="checkbox"
                  checked={is_seen}
                  disabled={is_seen && !is_required}
                  onClick={(event) => {
                    event.preventDefault();
                    void edit("require", "", { pack: name, wanted: !is_seen });
                  }}
                />
                {name}
              </label>
            ))}
          </fieldset>
        </>
      )}
    </Section>
  );
}

function Examples({ view }: { view: View }) {
  return (
    <Section
      title="Examples"
      about="Each describes an ending or a piece of play. Remove any that no longer fits."
    >
      {view.examples.map((example) => (
        <div class="row" key={example.id}>
          <span class="wide">{example.name}</span>
          <Remove what={`the example ${example.name}`} part={example} />
        </div>
      ))}
    </Section>
  );
}

export function Story({ view }: { view: View }) {
  return (
    <>
      <Section title="Story">
        <TextField
          live
          label="Name"
          class="wide title"
          value={view.name}
          commit={(name, manner) => edit("rename_scenario", "", { name }, manner)}
        />
        <Notes
          keyword="text"
          label="Briefing"
          rows={3}
          placeholder="What is at stake?"
          texts={view.briefing}
        />
      </Section>
      <Sides view={view} />
      <Victory view={view} />
      <Facts view={view} />
      <Endings view={view} />
      <Impossibilities view={view} />
      <Setup view={view} />
      <Events view={view} />
      <Pack view={view} />
      {view.examples.length > 0 && <Examples view={view} />}
    </>
  );
}
