// What is printed on each counter. The fields are the inputs of its kind.

import { useState } from "preact/hooks";
import { capitalised } from "../frame/Words";
import { edit } from "../pack/editing";
import type { Counter, Printed, PrintedValue } from "../python/cardboard";
import type { View } from "../python/view";
import { Adders, AskChoice, AskText } from "./AddForm";
import {
  type Choice,
  Field,
  NumberField,
  Section,
  Select,
  sideChoices,
  sideClass,
  TextField,
} from "./controls";

const spaced = (word: string) => capitalised(word.replaceAll("_", " "));
const keyOf = ({ name, side }: Pick<Counter, "name" | "side">) => `${name} ${side ?? ""}`;

const kindsLike = (view: View, family?: string): Choice[] =>
  view.cardboard.kinds
    .filter((it) => !family || it.family === family)
    .map((it) => [it.word, capitalised(it.name)]);

function ValueField({ counter: { name, side }, value }: { counter: Counter; value: PrintedValue }) {
  const { word, text, otherwise, options } = value;
  const label = spaced(word);
  const commit = (text: string | number | null, manner: object) =>
    edit("set_counter_value", "", { name, side, word, text: text === null ? null : String(text) }, manner);
  const isPlain = value.is_a_number && !value.may_be_none && /^-?\d*$/.test(text);
  return (
    <div title={capitalised(value.about)} data-missing={!text && !otherwise}>
      {options.length > 0 ? (
        <Select
          {...{ label, commit }}
          value={text}
          choices={[["", otherwise && `(${otherwise})`], ...options.map((it): Choice => [it, spaced(it)])]}
        />
      ) : isPlain ? (
        <NumberField {...{ label, commit }} value={text ? Number(text) : null} placeholder={otherwise} />
      ) : (
        <TextField
          {...{ label, commit }}
          value={text}
          placeholder={otherwise || (value.may_be_none ? "a number, or none" : "")}
        />
      )}
    </div>
  );
}

function CounterForm({ view, counter, printed }: { view: View; counter: Counter; printed: Printed }) {
  const { name, side } = counter;

  // The button that was pressed goes, so the keyboard carries on from the counter's title.
  function remove(button: HTMLElement, what: string, values = {}): void {
    button.closest(".card")?.querySelector<HTMLElement>(".counter-title")?.focus();
    void edit(what, "", { name, side, ...values });
  }

  return (
    <fieldset class="counter-form" aria-label={name} disabled={printed.pack !== null}>
      {printed.pack && <p class="about">The pack {printed.pack} has this counter. Change it there.</p>}
      {printed.base && <p class="about">A blank field is as on {printed.base}.</p>}
      {printed.shared_with.length > 0 && (
        <p class="about">{printed.shared_with.join(", ")} changes with it.</p>
      )}
      <div class="printed-values">
        {!printed.base && (
          <Select
            label="Kind"
            value={counter.kind}
            choices={kindsLike(view, counter.family)}
            commit={(kind, manner) => edit("set_counter_kind", "", { name, side, kind }, manner)}
          />
        )}
        {printed.fields.map((value) => (
          <ValueField key={value.word} {...{ counter, value }} />
        ))}
      </div>
      <div>
        {printed.abilities.map((ability, number) => (
          <span class="chip" key={number}>
            {ability.replaceAll('"', "")}
            <button
              class="icon"
              aria-label={`Remove ${ability}`}
              onClick={(it) => remove(it.currentTarget, "remove_counter_ability", { number })}
            >
              ×
            </button>
          </span>
        ))}
      </div>
      <Adders
        forms={[
          {
            button: "Ability",
            label: `Add an ability to ${name}`,
            children: (
              <>
                <AskChoice
                  name="ability"
                  label="Ability"
                  choices={view.cardboard.abilities.map((it) => [it, it])}
                />
                <Field label="Its figure, if it has one">
                  <input type="text" name="figures" autocomplete="off" />
                </Field>
              </>
            ),
            submit: (it) =>
              edit("add_counter_ability", "", {
                name,
                side,
                ability: it.text("ability"),
                figures: it.text("figures"),
              }),
          },
        ]}
      >
        <button class="quiet" onClick={(it) => remove(it.currentTarget, "remove_counter")}>
          Forget this counter
        </button>
      </Adders>
    </fieldset>
  );
}

function state({ printed }: Counter): string {
  const missing = printed?.fields.filter((it) => !it.text && !it.otherwise).length;
  return missing === undefined ? "not yet said" : missing ? `${missing} to fill in` : "complete";
}

export function Counters({ view }: { view: View }) {
  const [open, setOpen] = useState("");

  async function add(counter: { name: string; side: string | null; kind: string }): Promise<boolean> {
    const wasAdded = await edit("add_counter", "", counter);
    if (wasAdded) setOpen((now) => (now === open ? keyOf(counter) : now));
    return wasAdded;
  }

  function toggle({ name, side, kind, printed }: Counter): void {
    if (printed) setOpen(open === keyOf({ name, side }) ? "" : keyOf({ name, side }));
    else void add({ name, side, kind });
  }

  return (
    <Section
      title="Counters"
      about="Copy the figures from the cardboard. A playtest or an app then needs no others."
    >
      {view.cardboard.counters.map((counter) => {
        const { printed } = counter;
        const isOpen = printed !== null && open === keyOf(counter);
        return (
          <div class={`card ${sideClass(view, counter.side)}`} key={`${keyOf(counter)} ${counter.family}`}>
            <button class="quiet counter-title" aria-expanded={isOpen} onClick={() => toggle(counter)}>
              <strong>{counter.name}</strong>
              {counter.side &&
                ` for ${view.sides.find((it) => it.word === counter.side)?.name ?? counter.side}`}{" "}
              <span class="about">{state(counter)}</span>
            </button>
            {printed && isOpen && <CounterForm {...{ view, counter, printed }} />}
          </div>
        );
      })}
      <Adders
        forms={[
          {
            button: "Counter",
            label: "Add a counter",
            children: (
              <>
                <AskText name="name" label="Name" />
                <AskChoice name="kind" label="Kind" choices={kindsLike(view)} />
                <AskChoice name="side" label="For" choices={sideChoices(view, "Any side")} />
              </>
            ),
            submit: (it) =>
              add({ name: it.text("name").trim(), side: it.choice("side"), kind: it.text("kind") }),
          },
        ]}
      />
    </Section>
  );
}
