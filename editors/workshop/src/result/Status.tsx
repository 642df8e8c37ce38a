// The verdict. It says "Proved" only of the very text that is open.

import { useEffect, useState } from "preact/hooks";
import { plural } from "../frame/Words";
import { checkNow, currentProof, currentTrouble, reading } from "../pack/checking";
import { pack, wantedFile, wantedScenario } from "../pack/open";
import { checker } from "../python/client";
import type { Proof } from "../python/requests";

const SLOW_AFTER = 2500;

function inWords({ verdict, problems, conditions }: Proof): [string, string] {
  const errors = problems.filter((it) => it.severity === "error").length;
  const [mistakes, warnings] = [plural(errors, "mistake"), plural(problems.length - errors, "warning")];
  switch (verdict) {
    case "proved":
      return conditions.length
        ? [
            "Proved, with a proviso",
            "Every ending has exactly one result, if play keeps to what the table expects.",
          ]
        : ["Proved", "Every ending has exactly one result."];
    case "clean":
      return ["No mistakes", "There is no scenario to prove."];
    case "unproved":
      return ["Not proved", "The prover gave up."];
    case "warnings":
      return [warnings, `Mend or silence ${problems.length > 1 ? "them" : "it"} to get the proof.`];
    case "errors":
      return [mistakes, errors < problems.length ? `and ${warnings}` : ""];
  }
}

function Checking() {
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setSlow, SLOW_AFTER, true);
    return () => clearTimeout(timer);
  }, []);
  return isSlow ? <button onClick={() => checker.stop("You pressed Stop.")}>Stop</button> : null;
}

function Scenarios() {
  const { scenarios = [], place } = reading.value ?? {};
  if (scenarios.length < 2) return null;
  return (
    <select
      aria-label="Scenario"
      value={scenarios.findIndex((it) => it.file === place?.file && it.number === place.number)}
      onChange={({ currentTarget }) => {
        const chosen = scenarios[Number(currentTarget.value)];
        if (chosen)
          [wantedScenario.value, wantedFile.value] = [
            { file: chosen.file, number: chosen.number },
            chosen.file,
          ];
      }}
    >
      {scenarios.map(({ name }, index) => (
        <option key={index} value={index}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function Status() {
  const [proof, trouble, isLoading] = [
    currentProof.value,
    currentTrouble.value,
    checker.state.value === "loading",
  ];
  const waiting: [string, string] = isLoading
    ? ["Not checked yet", "You can go on working."]
    : ["Checking…", ""];
  const [headline, detail] = proof ? inWords(proof) : trouble ? ["Not checked", trouble.message] : waiting;
  return (
    <div class="bar status" data-verdict={proof?.verdict ?? (trouble ? "stopped" : "checking")}>
      <p role="status" aria-busy={!proof && !trouble}>
        <strong>{headline}</strong> <span>{proof && trouble ? trouble.message : detail}</span>
      </p>
      {trouble && <button onClick={() => void checkNow()}>Try again</button>}
      {!proof && !trouble && !isLoading && <Checking key={pack.value.id} />}
      <Scenarios />
      {isLoading && (
        <label class="loading">
          {checker.percent.value < 100
            ? `Loading the checker: ${checker.percent.value}%`
            : "Starting the checker…"}
          <progress max={100} value={checker.percent.value} />
        </label>
      )}
    </div>
  );
}
