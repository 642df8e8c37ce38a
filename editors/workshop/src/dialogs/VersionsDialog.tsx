import { notify } from "../frame/notices";
import { plural, timeOf } from "../frame/Words";
import { sameFiles } from "../pack/files";
import { change, pack } from "../pack/open";
import type { Files } from "../python/requests";
import { type Version, versionsOf } from "../storage/database";
import { keep } from "../storage/saving";
import { Awaited, closeDialog, Dialog } from "./Dialog";

const MOST_LINES = 40;

/** The lines of some files that the others lack. */
function linesOnlyIn(files: Files, others: Files): string[] {
  const known = new Set(Object.values(others).flatMap((text) => text.split("\n")));
  return Object.values(files).flatMap((text) =>
    text.split("\n").filter((line) => line.trim() && !known.has(line)),
  );
}

function Lines({ title, lines, sort }: { title: string; lines: string[]; sort: string }) {
  if (!lines.length) return null;
  return (
    <>
      <p class="about">{title}</p>
      <pre class={sort}>
        {[...lines.slice(0, MOST_LINES), ...(lines.length > MOST_LINES ? ["…"] : [])].join("\n")}
      </pre>
    </>
  );
}

function Row({ version: { time, files } }: { version: Version }) {
  const now = pack.peek().files;
  const [regained, lost] = [linesOnlyIn(files, now), linesOnlyIn(now, files)];
  const sample = (regained[0] ?? lost[0] ?? "").trim().slice(0, 50);
  function restore(): void {
    keep();
    change(files, "edit");
    closeDialog();
    notify(`This is the pack as it was at ${timeOf(time)}. Undo brings the later one back.`);
  }
  return (
    <li class="row top-aligned">
      <details class="wide">
        <summary>
          <strong>{timeOf(time)}</strong>{" "}
          <span class="about">
            {plural(Math.max(regained.length, lost.length), "line")} different
            {sample && `, such as one that it ${regained.length ? "has" : "lacks"}: ${sample}`}
          </span>
        </summary>
        <Lines title="Then" lines={regained} sort="regained" />
        <Lines title="Now" lines={lost} sort="lost" />
      </details>
      <button onClick={restore}>Go back to this</button>
    </li>
  );
}

async function earlierVersions(): Promise<Version[]> {
  const { id, files } = pack.peek();
  const newestFirst = (await versionsOf(id)).reverse();
  return newestFirst.filter(
    (it, index) => !sameFiles(it.files, files) && !sameFiles(it.files, newestFirst[index - 1]?.files ?? {}),
  );
}

export function VersionsDialog() {
  return (
    <Dialog title="Earlier versions">
      <p class="about">One is kept for every few minutes of work, and before anything large is cut.</p>
      <Awaited work={earlierVersions}>
        {(versions) =>
          versions.length ? (
            <ul class="listing">
              {versions.map((version) => (
                <Row key={version.id} version={version} />
              ))}
            </ul>
          ) : (
            <p>This pack has no earlier version yet.</p>
          )
        }
      </Awaited>
    </Dialog>
  );
}
