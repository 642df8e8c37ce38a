// Takes files, a folder or a zip, and gives the report of `hon check --each`. Any pack in it can be opened.

import { useEffect, useState } from "preact/hooks";
import { notify } from "../frame/notices";
import { plural } from "../frame/Words";
import { saveAs } from "../pack/downloading";
import { startNew } from "../pack/navigation";
import { explained } from "../python/client";
import type { Report } from "../python/requests";
import { ProblemCard } from "../result/ProblemCard";
import { noteDownload } from "../storage/saving";
import { closeDialog, Dialog, Failure } from "./Dialog";
import { type Dropped, pickedFiles } from "./dropping";
import { Vetting } from "./vetting";

const MOST_SHOWN = 50;

function Picker({
  title,
  folder,
  take,
}: {
  title: string;
  folder?: boolean;
  take: (files: Dropped) => void;
}) {
  return (
    <label class="picker">
      {title}
      <input
        class="unseen"
        type="file"
        multiple
        ref={(input) => {
          if (input) input.webkitdirectory = folder ?? false;
        }}
        onChange={({ currentTarget }) => {
          take(pickedFiles(currentTarget.files ?? []));
          currentTarget.value = "";
        }}
      />
    </label>
  );
}

function PackReport({ report: { row, problems }, open }: { report: Report; open?: () => void }) {
  const [isUnfolded, setUnfolded] = useState(false);
  const errors = problems.filter((it) => it.severity === "error").length;
  const name = row.path === "." ? "This pack" : row.path;
  const tally = problems.length
    ? `${plural(errors, "error")}, ${plural(problems.length - errors, "warning")}`
    : "clean";
  const heading = (
    <>
      <strong>{name}</strong>{" "}
      <span class={errors ? "has-errors" : problems.length ? "has-warnings" : "is-clean"}>{tally}</span>
    </>
  );
  return (
    <li class="row top-aligned">
      {problems.length ? (
        <details class="wide" onToggle={(it) => setUnfolded(it.currentTarget.open)}>
          <summary>{heading}</summary>
          <ul class="listing">
            {isUnfolded &&
              problems.slice(0, MOST_SHOWN).map((it, index) => <ProblemCard key={index} problem={it} />)}
          </ul>
          {problems.length > MOST_SHOWN && <p class="about">The downloaded report has the rest.</p>}
        </details>
      ) : (
        <span class="wide">{heading}</span>
      )}
      {open && (
        <button aria-label={`Open ${name}`} onClick={open}>
          Open
        </button>
      )}
    </li>
  );
}

function Progress({ vetting }: { vetting: Vetting }) {
  const [total, reports, summary] = [vetting.total.value, vetting.reports.value, vetting.summary.value];
  const [complaint, complain] = useState("");

  async function open(numbers: number[]): Promise<void> {
    const { files, remark } = await vetting.textsOf(numbers);
    closeDialog();
    if (startNew(files) && !remark) noteDownload(files);
    if (remark) notify(remark, "lasting");
  }
  const opener = (numbers: number[]) => () =>
    void open(numbers).catch((error: unknown) => complain(explained(error)));
  const failure = vetting.failure.value || complaint;
  return (
    <>
      {failure && <Failure message={failure} />}
      <div role="status">
        {summary && <pre class="summary">{summary}</pre>}
        {!summary && !failure && (
          <p class="row">
            <progress aria-label="Packs checked" max={total || 1} value={reports.length} />
            {total ? `Checked ${reports.length} of ${total}` : "Reading the files…"}
            <button onClick={() => vetting.close()}>Stop</button>
          </p>
        )}
      </div>
      {summary && (
        <div class="buttons">
          {reports.length === 1 && (
            <button class="primary" onClick={opener([0])}>
              Open it
            </button>
          )}
          <button
            onClick={() => saveAs("hon-report.txt", `${reports.map((it) => it.text).join("")}${summary}\n`)}
          >
            Download the report
          </button>
          {reports.length > 1 && <button onClick={opener([...reports.keys()])}>Open them all as one</button>}
        </div>
      )}
      <ul class="listing">
        {reports.map((report, number) => (
          <PackReport
            key={number}
            report={report}
            open={summary && reports.length > 1 ? opener([number]) : undefined}
          />
        ))}
      </ul>
    </>
  );
}

export function ArchiveDialog({ dropped }: { dropped?: Promise<Dropped> }) {
  const [vetting, setVetting] = useState(() => dropped && new Vetting(dropped));
  useEffect(() => () => vetting?.close(), [vetting]);
  const take = (files: Dropped) => setVetting(new Vetting(Promise.resolve(files)));
  return (
    <Dialog title="Open or check files">
      <div class="drop-here">
        <p>
          Drop .hon files, a folder or a zip anywhere on this page. Each pack is checked alone, and nothing
          leaves this device.
        </p>
        <div class="buttons">
          <Picker title="Choose files or a zip" take={take} />
          <Picker title="Choose a folder" folder take={take} />
        </div>
      </div>
      {vetting && <Progress vetting={vetting} />}
    </Dialog>
  );
}
