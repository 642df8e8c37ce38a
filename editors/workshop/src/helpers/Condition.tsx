// A condition as rows of menus: a fact, and what has to be true of it.

import { useState } from "preact/hooks";
import { edit } from "../pack/editing";
import type { Conditional, Test, View } from "../python/view";
import { type Choice, InTheText, NumberField, Select, TextField } from "./controls";

const YES_OR_NO: Choice[] = [
  ["yes", "is true"],
  ["no", "is not true"],
];
const COMPARISONS: Choice[] = [
  [">=", "is at least"],
  ["<=", "is at most"],
  ["==", "is exactly"],
  [">", "is more than"],
  ["<", "is less than"],
  ["!=", "is not"],
];
const SAME: Choice[] = [
  ["==", "is"],
  ["!=", "is not"],
];
const JOINS: Choice[] = [
  ["and", "and"],
  ["or", "or"],
];
const TURN: Choice = ["turn", "The turn"];

export const factChoices = (view: View): Choice[] => [
  ...view.tested.map((it) => [it.word, it.label] as const),
  TURN,
];

function Comparison({
  view,
  test,
  set,
}: {
  view: View;
  test: Test;
  set: (values: object, manner?: object) => Promise<boolean>;
}) {
  const counts = [
    ...view.tested.filter((it) => it.is_a_number).map((it) => [it.word, it.label] as const),
    TURN,
  ];
  const others = counts.filter(([word]) => word !== test.fact);
  const isANumber = typeof test.than === "number";
  return (
    <>
      {typeof test.than === "number" && (
        <NumberField bare label="Number" value={test.than} commit={(than, manner) => set({ than }, manner)} />
      )}
      <Select
        bare
        label="Compared with"
        class={isANumber ? "narrow" : "wide"}
        value={isANumber ? null : String(test.than)}
        choices={[["", isANumber ? "…" : "a number"], ...others]}
        commit={(than) => set({ than: than ?? 1 })}
      />
      {!isANumber && (
        <NumberField
          bare
          label="Plus"
          min={0}
          placeholder="+ 0"
          class={test.plus ? "plus" : ""}
          value={test.plus || null}
          commit={(plus, manner) => set({ plus: plus ?? 0 }, manner)}
        />
      )}
    </>
  );
}

function TestRow({ view, line, test, index }: { view: View; line: Conditional; test: Test; index: number }) {
  const set = (values: object, manner = {}) => edit("set_test", line.id, { index, ...values }, manner);
  const isYesOrNo = YES_OR_NO.some(([relation]) => relation === test.relation);
  const names = view.tested.find((it) => it.word === test.fact)?.names ?? [];
  return (
    <div class="test">
      <div class="joint">
        {index ? (
          <Select
            bare
            label="And or or"
            value={line.join}
            choices={JOINS}
            commit={(join) => edit("set_join", line.id, { join })}
          />
        ) : (
          "if"
        )}
      </div>
      <div class="row">
        <Select
          bare
          label="Fact"
          class="wide"
          value={test.fact}
          choices={factChoices(view)}
          commit={(fact) => set({ fact })}
        />
        <Select
          bare
          label="Test"
          value={test.relation}
          choices={isYesOrNo ? YES_OR_NO : names.length ? SAME : COMPARISONS}
          commit={(relation) => set({ relation })}
        />
        {names.length > 0 && (
          <Select
            bare
            label="Compared with"
            value={String(test.than)}
            choices={names}
            commit={(than) => set({ than })}
          />
        )}
        {!isYesOrNo && !names.length && <Comparison view={view} test={test} set={set} />}
      </div>
      {line.tests.length > 1 && (
        <button
          class="icon"
          aria-label="Remove this test"
          title="Remove"
          onClick={() => void edit("remove_test", line.id, { index })}
        >
          ×
        </button>
      )}
    </div>
  );
}

export function Condition({
  view,
  line,
  mayBeWorded,
}: {
  view: View;
  line: Conditional;
  mayBeWorded?: boolean;
}) {
  const [isWording, setWording] = useState(false);
  const [fresh] = factChoices(view).find(([word]) => !line.tests.some((it) => it.fact === word)) ?? TURN;
  return (
    <>
      {line.tests.map((test, index) => (
        <TestRow key={index} {...{ view, line, test, index }} />
      ))}
      {line.tests.length > 0 ? (
        <button
          class="add more-tests"
          aria-label="Add a test"
          onClick={() => void edit("add_test", line.id, { fact: fresh })}
        >
          {line.join}…
        </button>
      ) : (
        line.sentence && (
          <p class="sentence">
            if {line.sentence} <InTheText part={line} />
          </p>
        )
      )}
      {(line.wording || isWording) && (
        <TextField
          live
          rows={2}
          label="The sheet says"
          class="wide"
          placeholder="Your own sentence for this line"
          value={line.wording}
          commit={(text, manner) => edit("set_note", line.id, { keyword: "text", text }, manner)}
        />
      )}
      {mayBeWorded && !line.wording && !isWording && (
        <button class="add" onClick={() => setWording(true)}>
          Your own words
        </button>
      )}
    </>
  );
}
