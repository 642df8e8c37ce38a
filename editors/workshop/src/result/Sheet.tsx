// The sheet, as `hon sheet` makes it. Its HTML comes from Python, which has escaped the pack's words.

import { effect, signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { helper, isPlaytestShown } from "../frame/layout";
import { notify } from "../frame/notices";
import { currentProof, currentTrouble, isSheetCurrent, proof, reading, sheet } from "../pack/checking";
import { editsWaiting } from "../pack/editing";
import { wantedScenario } from "../pack/open";
import type { Place, Problem } from "../python/requests";
import { answersIn, fillIn } from "./whoWon";

/** A mistake whose ending the author has asked to see. */
const sought = signal<Problem | null>(null);

const samePlace = (one?: Place | null, other?: Place | null) =>
  one?.file === other?.file && one?.number === other?.number;

export function showWitness(problem: Problem): void {
  if (problem.scenario && !samePlace(problem.scenario, sheet.peek()?.place))
    wantedScenario.value = problem.scenario;
  isPlaytestShown.value = false;
  sought.value = problem;
}

export async function printSheet(): Promise<void> {
  const hasMistakes = () => currentProof.value?.verdict === "errors";
  await new Promise<void>((resolve) => {
    const dispose = effect(() => {
      const isSettled = isSheetCurrent.value || hasMistakes() || currentTrouble.value;
      if (editsWaiting.value || !(isSettled || (currentProof.value && !reading.value?.place))) return;
      queueMicrotask(() => dispose());
      resolve();
    });
  });
  // The sheet has to be drawn before the browser takes its copy.
  if (isSheetCurrent.peek()) requestAnimationFrame(() => setTimeout(print));
  else
    notify(
      hasMistakes() ? "Mend the mistake first, and the sheet will follow." : "There is no sheet to print.",
      "problem",
    );
}

function jumpWithin(event: MouseEvent): void {
  const id = (event.target as Element).closest("a")?.hash.slice(1);
  if (!id) return;
  // The page's own fragment names the pack.
  event.preventDefault();
  document.getElementById(id)?.scrollIntoView();
}

export function Sheet() {
  const page = useRef<HTMLDivElement>(null);
  const [drawn, wanted, verdict] = [sheet.value, sought.value, currentProof.value?.verdict];
  const isHere = (problem: Problem | null) => problem?.witness && samePlace(problem.scenario, drawn?.place);
  const witness = proof.value?.problems.find(isHere)?.witness;

  useLayoutEffect(() => {
    if (!page.current) return;
    const answers = answersIn(page.current);
    page.current.innerHTML = drawn?.html ?? "";
    document.dispatchEvent(new Event("hon-sheet"));
    fillIn(page.current, answers);
  }, [drawn?.html]);

  useLayoutEffect(() => {
    if (page.current && witness) fillIn(page.current, witness);
  }, [drawn?.html, witness]);

  useLayoutEffect(() => {
    if (!page.current || !wanted?.witness || !isHere(wanted)) return;
    fillIn(page.current, wanted.witness);
    page.current.querySelector<HTMLElement>(".hon-who-won input")?.focus({ preventScroll: true });
    page.current.querySelector(".hon-who-won")?.scrollIntoView({ block: "end" });
    sought.value = null;
  }, [drawn?.html, wanted]);

  // Each helper brings its own part of the sheet into view.
  useLayoutEffect(() => {
    const heading = page.current?.querySelector<HTMLElement>(`#${helper.value}`);
    page.current?.parentElement?.scrollTo({ top: (heading?.offsetTop ?? 0) - 14 });
  }, [helper.value]);

  const isBehind = !isSheetCurrent.value;
  const isStuck = isBehind && (verdict === "errors" || currentTrouble.value !== null);
  const caveat = isBehind
    ? "This sheet is from before the last change."
    : verdict === "errors" && "Draft: it still has a mistake.";
  return (
    <div
      class="scrolls paper"
      tabIndex={0}
      role="region"
      aria-label="Sheet"
      data-stuck={isStuck}
      data-trusted={!caveat}
    >
      {drawn && caveat && <p class="caveat">{caveat}</p>}
      {!drawn && (
        <p class="empty">
          {verdict === "errors"
            ? "The sheet will appear once the mistakes are mended."
            : verdict === "clean"
              ? "A scenario's sheet appears here."
              : "The sheet is on its way…"}
        </p>
      )}
      <div class="md-typeset" ref={page} onClick={jumpWithin} />
    </div>
  );
}
