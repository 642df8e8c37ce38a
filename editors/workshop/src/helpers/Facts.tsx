// The facts, and the lines other than victory lines that test them.

import { edit } from "../pack/editing";
import type { Fact, View } from "../python/view";
import { Adders, AskChoice, AskNumber, AskText } from "./AddForm";
import { Condition, factChoices } from "./Condition";
import { type Choice, InTheText, NumberField, Remove, Section, Select, TextField } from "./controls";

const ENDINGS: Choice[] = [
  ["early", "The game ends with the turn"],
  ["at once", "The game ends at once"],
];

function FactRow({ fact }: { fact: Fact }) {
  return (
    <div class="fact">
      <div class="row">
        <TextField
          bare
          live
          label="What the players look at"
          class="wide"
          value={fact.label}
          commit={(label, manner) => edit("set_label", fact.id, { label }, manner)}
        />
        {fact.bounds?.map(({ id, value }, index) => (
          <NumberField
            bare
            key={id}
            class={index ? "upto" : ""}
            label={`${index ? "Most" : "Least"} for ${fact.label}`}
            value={value}
            commit={(value, manner) => edit("set_number", id, { value }, manner)}
          />
        )) ?? <span class="about yes-no">{fact.allowed}</span>}
        <Remove what={`the fact ${fact.label}`} part={fact} />
      </div>
      {fact.is_for_each_side && <p class="about">Each side has its own.</p>}
      {fact.formula && <p class="about">Worked out as: {fact.formula}</p>}
    </div>
  );
}

export function Facts({ view }: { view: View }) {
  return (
    <Section title="Facts" about="What the players look at when the game ends. The victory lines test these.">
      {view.facts.map((fact) => (
        <FactRow key={fact.id} fact={fact} />
      ))}
      <Adders
        forms={[
          {
            button: "Yes or no",
            label: "Add a yes or no fact",
            children: (
              <AskText name="label" label="What may be true" placeholder="The bridge has been blown" />
            ),
            submit: (it) => edit("add_fact", "", { label: it.text("label"), bounds: null }),
          },
          {
            button: "Count",
            label: "Add a count",
            children: (
              <>
                <AskText name="label" label="What is counted" placeholder="German tanks destroyed" />
                <AskNumber name="least" label="Least" initial={0} />
                <AskNumber name="most" label="Most" initial={5} />
              </>
            ),
            submit: (it) =>
              edit("add_fact", "", {
                label: it.text("label"),
                bounds: [it.number("least"), it.number("most")],
              }),
          },
        ]}
      />
    </Section>
  );
}

function AddLine({ view, name, button, label }: { view: View; name: string; button: string; label: string }) {
  const children = <AskChoice name="fact" label="Depends on" choices={factChoices(view)} />;
  return (
    <Adders
      forms={[{ button, label, children, submit: (it) => edit(name, "", { fact: it.text("fact") }) }]}
    />
  );
}

export function Endings({ view }: { view: View }) {
  return (
    <Section title="Ending before the last turn">
      {view.endings.map((line, index) => (
        <div class="card" key={line.id} role="group" aria-label={`Early ending ${index + 1}`}>
          <div class="row">
            <Select
              bare
              label="When it ends"
              class="wide"
              value={line.keyword}
              choices={ENDINGS}
              commit={(keyword) => edit("set_ending", line.id, { keyword })}
            />
            <Remove what="this ending" part={line} />
          </div>
          <Condition view={view} line={line} />
        </div>
      ))}
      <AddLine view={view} name="add_ending" button="Early ending" label="Add an early ending" />
    </Section>
  );
}

export function Impossibilities({ view }: { view: View }) {
  return (
    <Section
      title="What cannot happen"
      about="The proof tries every mix of the facts. Rule out any that play cannot bring."
    >
      {view.assumptions.map((line, index) => (
        <div class="card" key={line.id} role="group" aria-label={`Impossible case ${index + 1}`}>
          <div class="row">
            <span class="wide">
              {line.tests.length ? (
                "A case is impossible"
              ) : (
                <>
                  It is always so that {line.sentence} <InTheText part={line} />
                </>
              )}
            </span>
            <Remove what="this case" part={line} />
          </div>
          {line.tests.length > 0 && <Condition view={view} line={line} />}
        </div>
      ))}
      <AddLine view={view} name="add_assumption" button="Impossible case" label="Add an impossible case" />
    </Section>
  );
}
