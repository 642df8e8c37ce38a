// Examples and odds. They have a Python of their own, so that a long run holds nothing else up.

import { useEffect } from "preact/hooks";
import { goTo } from "../frame/layout";
import { pack } from "../pack/open";
import { Python } from "../python/client";
import type { Located, Outcome } from "../python/requests";
import { Excerpt } from "../result/ProblemCard";
import { Awaited, Dialog } from "./Dialog";

const runner = new Python(120);

const NONE = {
  examples: "This pack has no examples. Each of the recipes under New has one to copy.",
  odds: "This pack asks for no odds. The manual's ability recipes show how to.",
};

const visit = ({ file, from, to }: Located) => goTo(file, { from, to });

function Table({ rows: [headings = [], ...rows] }: { rows: string[][] }) {
  const cells = (row: string[]) => row.map((cell, index) => <td key={index}>{cell}</td>);
  return (
    <table class="odds">
      <tbody>
        {[headings, ...rows].map((row, index) => (
          <tr key={index}>{cells(row)}</tr>
        ))}
      </tbody>
    </table>
  );
}

function Result({ outcome }: { outcome: Outcome }) {
  const { name, rule, failure, table } = outcome;
  return (
    <li class={`problem ${failure ? "error" : "passed"}`}>
      <p class="message">
        {!table && <strong>{failure ? "Failed: " : "Passed: "}</strong>}
        {name} {rule && <small>{rule}</small>}
      </p>
      {table && <Table rows={table} />}
      {failure && (
        <>
          <Excerpt place={outcome} visit={visit} />
          <pre>{`Expected: ${failure.expected}\nHappened: ${failure.happened}`}</pre>
          {failure.trace.length > 0 && (
            <details>
              <summary>Step by step</summary>
              <pre>{failure.trace.join("\n")}</pre>
            </details>
          )}
        </>
      )}
    </li>
  );
}

function Results({ job, outcomes }: { job: keyof typeof NONE; outcomes: Outcome[] }) {
  const [failed, passed] = [outcomes.filter((it) => it.failure), outcomes.filter((it) => !it.failure)];
  if (!outcomes.length) return <p role="status">{NONE[job]}</p>;
  return (
    <>
      {job === "examples" && (
        <p role="status">
          <strong>
            {passed.length} passed, {failed.length} failed
          </strong>
        </p>
      )}
      <ul class="listing">
        {[...failed, ...passed].map((outcome, index) => (
          <Result key={index} outcome={outcome} />
        ))}
      </ul>
    </>
  );
}

export function RunDialog({ job }: { job: keyof typeof NONE }) {
  const stop = () => {
    if (runner.state.peek() === "loading" || runner.secondsBusy) runner.close("You pressed Stop.");
  };
  useEffect(() => stop, []);
  const waiting = (
    <p class="row">
      <progress aria-label="Running" /> Running… <button onClick={stop}>Stop</button>
    </p>
  );
  return (
    <Dialog title={job === "odds" ? "Odds" : "Examples"}>
      <Awaited work={() => runner.ask(job, { files: pack.peek().files })} waiting={waiting}>
        {(outcomes) => <Results job={job} outcomes={outcomes} />}
      </Awaited>
    </Dialog>
  );
}
