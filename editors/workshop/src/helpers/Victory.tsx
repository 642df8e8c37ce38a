// The victory lines, and the patterns that write a whole table.

import { useState } from "preact/hooks";
import { currentProof, reading } from "../pack/checking";
import { edit } from "../pack/editing";
import { opening, type Pattern } from "../python/baked";
import type { View } from "../python/view";
import { AddForm, Adders, type Answers, AskChoice, AskNumber, AskText } from "./AddForm";
import { Condition, factChoices } from "./Condition";
import { type Choice, InTheText, Remove, Section, Select, sideClass } from "./controls";

const winners = (view: View): Choice[] => [
  ...[...view.teams, ...view.sides].map(({ word, name }) => [word, `${name} wins`] as const),
  ["draw", "A draw"],
  ["nobody", "Nobody wins"],
];

function PatternForm({ view, pattern, close }: { view: View; pattern: Pattern; close: () => void }) {
  function use(given: Answers): Promise<boolean> {
    const answers = pattern.questions.map(
      ({ key, default: usual }) =>
        [key, typeof usual === "number" ? given.number(key) : given.text(key)] as const,
    );
    return edit("use_pattern", "", { key: pattern.key, answers: Object.fromEntries(answers) });
  }
  return (
    <AddForm
      label={pattern.title}
      verb={pattern.adds ? "Add to the lines below" : "Replace the lines below"}
      submit={use}
      close={close}
    >
      <p class="about wide">{pattern.about}</p>
      {pattern.questions.map(({ key, label, is_a_side, default: usual, example, least }) => {
        const shared = { key, name: key, label };
        if (is_a_side) return <AskChoice {...shared} choices={view.sides.map((it) => [it.word, it.name])} />;
        if (typeof usual === "number") return <AskNumber {...shared} min={least ?? 0} initial={usual} />;
        return <AskText {...shared} defaultValue={usual} placeholder={example} />;
      })}
    </AddForm>
  );
}

function Patterns({ view }: { view: View }) {
  const [open, setOpen] = useState<Pattern | null>(null);
  return (
    <>
      <div class="buttons" role="group" aria-label="Patterns">
        {opening.patterns.map((pattern) => (
          <button
            key={pattern.key}
            title={pattern.about}
            aria-expanded={open === pattern}
            onClick={() => setOpen(open === pattern ? null : pattern)}
          >
            {pattern.title}
          </button>
        ))}
      </div>
      {open && <PatternForm key={open.key} view={view} pattern={open} close={() => setOpen(null)} />}
    </>
  );
}

function clashes(line: number): boolean {
  const file = reading.value?.place?.file;
  const conflicts = currentProof.value?.problems.filter((it) => it.code === "victory-conflict") ?? [];
  return conflicts.flatMap((it) => [it, ...it.notes]).some((it) => it.file === file && it.line === line);
}

function Line({ view, line, number }: { view: View; line: View["victory"][number]; number: number }) {
  const { winner, tier } = line;
  const isASide = (word: string | null) => [...view.teams, ...view.sides].some((it) => it.word === word);
  const tiers = view.choices.tiers.map(
    (it) => [it ?? "", it ? `a ${it} victory` : "a plain victory"] as const,
  );
  function setWinner(winner: string | null): Promise<boolean> {
    return edit("set_result", line.id, {
      winner,
      tier: isASide(winner) ? tier : null,
    });
  }
  if (winner === null) {
    return (
      <div class="card result" role="group" aria-label={`Victory line ${number}`}>
        <div class="row">
          <span class="wide">
            {line.sentence} <InTheText part={line} />
          </span>
          <Remove what={`victory line ${number}`} part={line} />
        </div>
        {clashes(line.line) && <p class="clash">This line clashes with another.</p>}
      </div>
    );
  }
  return (
    <div class={`card result ${sideClass(view, winner)}`} role="group" aria-label={`Victory line ${number}`}>
      <div class="row">
        <Select
          bare
          label="Winner"
          class="winner"
          value={winner}
          choices={winners(view)}
          commit={setWinner}
        />
        {isASide(winner) && (
          <Select
            bare
            label="Size of the victory"
            value={tier}
            choices={tiers}
            commit={(tier) => edit("set_result", line.id, { winner, tier })}
          />
        )}
        <span class="wide">{line.sentence === null && "otherwise"}</span>
        <Remove what={`victory line ${number}`} part={line} />
      </div>
      <Condition view={view} line={line} mayBeWorded />
      {clashes(line.line) && <p class="clash">This line clashes with another.</p>}
    </div>
  );
}

export function Victory({ view }: { view: View }) {
  const otherwise: Choice[] = view.victory.some((it) => it.sentence === null)
    ? []
    : [["", "Every other ending"]];
  return (
    <Section title="Victory" about="Start from a usual way to win, or change the lines one by one.">
      <Patterns view={view} />
      {view.victory.map((line, index) => (
        <Line key={line.id} view={view} line={line} number={index + 1} />
      ))}
      <Adders
        forms={[
          {
            button: "Victory line",
            label: "Add a victory line",
            children: (
              <>
                <AskChoice name="winner" label="Result" choices={winners(view)} />
                <AskChoice name="fact" label="Depends on" choices={[...factChoices(view), ...otherwise]} />
              </>
            ),
            submit: (it) => edit("add_result", "", { winner: it.text("winner"), fact: it.choice("fact") }),
          },
        ]}
      />
    </Section>
  );
}
