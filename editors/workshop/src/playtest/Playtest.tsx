// The playtest's controls and its report, which take the place of the sheet.

import { computed, signal } from "@preact/signals";
import { Failure } from "../dialogs/Dialog";
import { isPlaytestShown, lonePane } from "../frame/layout";
import { plural } from "../frame/Words";
import { Field } from "../helpers/controls";
import { reading } from "../pack/checking";
import { saveAs } from "../pack/downloading";
import { pack } from "../pack/open";
import type { Playable } from "../python/requests";
import {
  failure,
  forget,
  isBehind,
  isPlaying,
  play,
  player,
  report,
  run,
  shownSubject,
  stop,
} from "./playing";
import { Report } from "./Report";

const MOST_GAMES = 10_000;
const LARGEST_SEED = 999_999_999;

// The defaults are those of `hon playtest`.
const [games, seed] = [signal("100"), signal("1")];
const picked = signal("");

const keyOf = (it: Playable | null) => (it ? JSON.stringify([it.kind, it.pack, it.name]) : "");
const subject = () => reading.value?.playable.find((it) => keyOf(it) === picked.value) ?? shownSubject();
const focusSoon = (selector: string) =>
  requestAnimationFrame(() => document.querySelector<HTMLElement>(selector)?.focus());

computed(() => pack.value.id).subscribe(() => {
  forget();
  [isPlaytestShown.value, picked.value] = [false, ""];
});

function start(): void {
  if (document.querySelector<HTMLFormElement>(".playtest form")?.reportValidity())
    void play(subject, Number(games.value), Number(seed.value));
}

/** It starts to play, unless there is a playtest to come back to. */
export function openPlaytest(): void {
  [isPlaytestShown.value, lonePane.value] = [true, "sheet"];
  focusSoon(".playtest .primary");
  if (!report.peek() && !isPlaying.peek()) requestAnimationFrame(start);
}

function close(): void {
  isPlaytestShown.value = false;
  focusSoon(".paper");
}

function Subjects() {
  const playable = reading.value?.playable ?? [];
  if (playable.length < 2) return null;
  return (
    <Field label="What to play" class="wide">
      <select value={keyOf(subject())} onChange={({ currentTarget }) => (picked.value = currentTarget.value)}>
        {playable.map((it) => (
          <option key={keyOf(it)} value={keyOf(it)}>
            {it.kind === "campaign" ? `${it.name} (campaign)` : it.name}
          </option>
        ))}
      </select>
    </Field>
  );
}

function Count(props: { label: string; text: typeof games; min: number; max: number }) {
  const { label, text, ...limits } = props;
  return (
    <Field label={label} class="number">
      <input
        type="number"
        required
        {...limits}
        value={text.value}
        onInput={({ currentTarget }) => (text.value = currentTarget.value)}
      />
    </Field>
  );
}

function Controls() {
  const shown = report.value;
  const submit = (event: Event) => {
    event.preventDefault();
    stop();
    start();
  };
  return (
    <form class="bar" aria-label="Playtest settings" onSubmit={submit}>
      <Subjects />
      <Count label="Games" text={games} min={1} max={MOST_GAMES} />
      <Count label="Seed" text={seed} min={0} max={LARGEST_SEED} />
      {/* Enter in a field presses this one, so that it plays anew and never stops. */}
      <button hidden />
      <button type="button" class="primary" onClick={isPlaying.value ? stop : start}>
        {isPlaying.value ? "Stop" : "Play"}
      </button>
      <button type="button" aria-disabled={!shown} onClick={() => shown && saveAs(shown.name, shown.page)}>
        Save the report
      </button>
      <button type="button" class="quiet" onClick={close}>
        Back to the sheet
      </button>
    </form>
  );
}

function Progress() {
  if (!run.value) return null;
  const { state, games, subject } = run.value;
  const { games: played = 0, faults = 0 } = report.value ?? {};
  const wanted = plural(games, subject?.kind === "campaign" ? "campaign" : "game");
  const found = played ? ` ${faults ? plural(faults, "fault") : "No faults"}.` : "";
  const said = {
    playing: player.state.value === "loading" ? "Loading the player…" : `Playing ${wanted}…`,
    stopped: `Stopped after ${played} of ${wanted}.${found}`,
    finished: `Played ${wanted}.${found}`,
  };
  // The count is kept out of the status, or a screen reader would say it after every game.
  return (
    <div class="bar progress" hidden={!!failure.value && !played}>
      <p role="status">{said[state]}</p>
      {state === "playing" && (
        <>
          <progress aria-label="Played" max={games} value={played} />
          <span>{played} played</span>
        </>
      )}
    </div>
  );
}

export function Playtest() {
  if (!isPlaytestShown.value) return null;
  const [shown, failed] = [report.value, failure.value];
  const isFailureCurrent = failed && (shown ?? failed.files === pack.value.files);
  return (
    <section class="playtest" aria-label="Playtest">
      <Controls />
      <Progress />
      <div role="status">
        {isBehind.value && (
          <p class="behind">This report is from before the last change. Play again to bring it up to date.</p>
        )}
      </div>
      {isFailureCurrent && <Failure message={failed.message} />}
      <div class="scrolls" tabIndex={0} role="region" aria-label="Report">
        {shown ? (
          <Report html={shown.html} files={shown.files} />
        ) : (
          <p class="empty">
            A computer player takes every side. The report appears here as its games finish.
          </p>
        )}
      </div>
    </section>
  );
}
