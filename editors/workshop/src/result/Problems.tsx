// The mistakes of the open pack, each with its cures.

import { ExplanationDialog } from "../dialogs/ExplanationDialog";
import { dialog, goTo } from "../frame/layout";
import { Words } from "../frame/Words";
import { currentProof, proof } from "../pack/checking";
import { edit, fix } from "../pack/editing";
import type { Located, Problem } from "../python/requests";
import { ProblemCard } from "./ProblemCard";
import { showWitness } from "./Sheet";

const MOST_SHOWN = 50;

const visit = ({ file, from, to }: Located) => goTo(file, { from, to });

function Cures({ problem, index }: { problem: Problem; index: number }) {
  return (
    <div class="cures">
      {problem.witness && problem.scenario && (
        <button onClick={() => showWitness(problem)}>See it in “Who won?”</button>
      )}
      {problem.cures.map(({ title, name, address, values }) => (
        <button key={title} onClick={() => void edit(name, address, values, { place: problem.scenario })}>
          {title}
        </button>
      ))}
      {problem.fixes.map((title, number) => (
        <button key={title} onClick={() => void fix(index, number)}>
          <Words text={title} />
        </button>
      ))}
      <button class="quiet" onClick={() => (dialog.value = <ExplanationDialog code={problem.code} />)}>
        Explain
      </button>
    </div>
  );
}

export function Problems() {
  // The last list stays while the next is made, so that the sheet does not jump at each key.
  const { problems = [], conditions = [] } = proof.value ?? {};
  if (!problems.length && !conditions.length) return null;
  const errorsFirst = [...problems.entries()].sort(([, a], [, b]) => a.severity.localeCompare(b.severity));
  return (
    <ul class="problems" aria-label="Mistakes and warnings" tabIndex={0} inert={!currentProof.value}>
      {errorsFirst.slice(0, MOST_SHOWN).map(([index, problem]) => (
        <ProblemCard key={index} problem={problem} visit={visit}>
          <Cures problem={problem} index={index} />
        </ProblemCard>
      ))}
      {problems.length > MOST_SHOWN && (
        <li class="problem">There are {problems.length - MOST_SHOWN} more.</li>
      )}
      {conditions.map((condition) => (
        <li class="problem" key={condition}>
          <Words text={condition} />
        </li>
      ))}
    </ul>
  );
}
