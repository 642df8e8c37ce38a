import { useState } from "preact/hooks";
import { timeOf } from "../frame/Words";
import { sameFiles } from "../pack/files";
import { openLatest, openStored } from "../pack/navigation";
import { pack } from "../pack/open";
import { storedPacks } from "../storage/database";
import { deletePack, isOwn } from "../storage/saving";
import { Awaited, closeDialog, Dialog } from "./Dialog";

type Stored = Awaited<ReturnType<typeof storedPacks>>[number];

/** A pack that was left before Python had read it has no name in its label. */
const firstScenario = ({ latest }: Stored) =>
  /^scenario +"(.+?)"/m.exec(Object.values(latest.files).join("\n"))?.[1];

function Row({ stored, refresh }: { stored: Stored; refresh: () => void }) {
  const { id, name = firstScenario(stored) ?? "Unnamed", downloaded, latest } = stored;
  const [isDoomed, setDoomed] = useState(false);
  const isOpen = id === pack.value.id;

  async function remove(): Promise<void> {
    if (isOpen) history.replaceState(null, "", location.pathname);
    await deletePack(latest);
    if (isOpen) {
      isOwn.value = false;
      await openLatest();
    }
    refresh();
  }

  return (
    <li class="row">
      <button class="listed wide" onClick={() => void openStored(id).then(closeDialog)}>
        <strong>{name}</strong>{" "}
        <span>
          {isOpen && "Open now · "}
          {timeOf(latest.time)} ·{" "}
          {downloaded && sameFiles(downloaded, latest.files) ? "downloaded" : "changes not downloaded"}
        </span>
      </button>
      {isDoomed && (
        <button class="danger" onClick={() => void remove()}>
          Delete it and all its versions
        </button>
      )}
      <button
        class="quiet"
        aria-label={`${isDoomed ? "Keep" : "Delete"} ${name}`}
        onClick={() => setDoomed(!isDoomed)}
      >
        {isDoomed ? "Keep" : "Delete…"}
      </button>
    </li>
  );
}

export function PacksDialog() {
  const [round, setRound] = useState(0);
  const isPersistent = async () => "storage" in navigator && (await navigator.storage.persisted());
  return (
    <Dialog title="My packs">
      <Awaited key={round} work={storedPacks}>
        {(packs) =>
          packs.length ? (
            <ul class="listing">
              {packs.map((stored) => (
                <Row key={stored.id} stored={stored} refresh={() => setRound(round + 1)} />
              ))}
            </ul>
          ) : (
            <p>There are none yet. Change anything, and your pack will be here.</p>
          )
        }
      </Awaited>
      <Awaited work={isPersistent}>
        {(isKept) => (
          <p class="about">
            Your packs are stored in this browser alone.{" "}
            {isKept
              ? "It has agreed to keep them, unless you clear this site's data."
              : "It may clear them if it runs short of space, or if you stay away for long."}{" "}
            Download any that you care about.
          </p>
        )}
      </Awaited>
    </Dialog>
  );
}
