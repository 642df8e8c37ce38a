import { Armies } from "../helpers/Armies";
import { Cardboard } from "../helpers/Cardboard";
import { MapHelper } from "../helpers/MapHelper";
import { Story } from "../helpers/Story";
import { currentProof, reading } from "../pack/checking";
import { pack } from "../pack/open";
import { Playtest } from "../playtest/Playtest";
import { Problems } from "../result/Problems";
import { Sheet } from "../result/Sheet";
import { Status } from "../result/Status";
import { TextPane } from "../text/TextPane";
import { Banners } from "./Banners";
import { Header } from "./Header";
import { dialog, type Helper, helper, isPlaytestShown, isTextShown, lonePane } from "./layout";
import { Notices } from "./notices";

const HELPERS = {
  story: { title: "Story and victory", short: "Story", Form: Story },
  map: { title: "Map", short: "Map", Form: MapHelper },
  armies: { title: "Armies", short: "Armies", Form: Armies },
  cardboard: { title: "Cardboard", short: "Box", Form: Cardboard },
};
const KEYS = Object.keys(HELPERS) as Helper[];

function HelperPane() {
  const { title, Form } = HELPERS[helper.value];
  const { view, place } = reading.value ?? {};
  const absence =
    currentProof.value?.verdict === "errors"
      ? "The helpers will be back once the mistake in the text is mended. Undo may do that."
      : "This pack has no scenario. Press New to start one.";
  return (
    <section class="pane helper-pane" aria-label={title}>
      <nav class="bar tabs" aria-label="Helpers">
        {KEYS.map((key) => (
          <button key={key} aria-pressed={helper.value === key} onClick={() => (helper.value = key)}>
            {HELPERS[key].title}
          </button>
        ))}
        <button class="quiet toggle" onClick={() => (isTextShown.value = !isTextShown.value)}>
          {isTextShown.value ? "Hide text" : "Show text"}
        </button>
      </nav>
      {/* The key keeps a half-typed field from following the author to another scenario. */}
      <div class="scrolls" key={[helper.value, pack.value.id, place?.file, place?.number].join()}>
        {view ? <Form view={view} /> : <p class="empty">{reading.value ? absence : "Reading the pack…"}</p>}
      </div>
    </section>
  );
}

function PhoneTabs() {
  const tab = (title: string, pane: typeof lonePane.value, key?: Helper) => (
    <button
      key={title}
      aria-pressed={
        lonePane.value === pane && (key ? helper.value === key : pane === "text" || !isPlaytestShown.value)
      }
      onClick={() => {
        [lonePane.value, helper.value] = [pane, key ?? helper.value];
        if (pane === "sheet") isPlaytestShown.value = false;
      }}
    >
      {title}
    </button>
  );
  return (
    <nav class="bar tabs phone-tabs" aria-label="Panes">
      {tab("Sheet", "sheet")}
      {KEYS.map((key) => tab(HELPERS[key].short, "helper", key))}
      {tab("Text", "text")}
    </nav>
  );
}

export function Workshop() {
  return (
    <>
      <Header />
      <Banners />
      <PhoneTabs />
      <main class="panes" data-lone={lonePane.value} data-text={isTextShown.value ? "shown" : "hidden"}>
        <HelperPane />
        <TextPane />
        <section class="pane result-pane" aria-label="Proof and sheet">
          <Status />
          <Problems />
          <Playtest />
          <Sheet />
        </section>
      </main>
      {dialog.value}
      <Notices />
    </>
  );
}
