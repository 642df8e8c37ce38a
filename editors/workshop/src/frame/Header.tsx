import { ArchiveDialog } from "../dialogs/ArchiveDialog";
import { HelpDialog } from "../dialogs/HelpDialog";
import { PacksDialog } from "../dialogs/PacksDialog";
import { ShareDialog } from "../dialogs/ShareDialog";
import { StartDialog } from "../dialogs/StartDialog";
import { VersionsDialog } from "../dialogs/VersionsDialog";
import { downloadPack } from "../pack/downloading";
import { editsWaiting, halfTypedFields } from "../pack/editing";
import { canRedo, canUndo, redo, undo } from "../pack/open";
import { openPlaytest } from "../playtest/Playtest";
import { printSheet } from "../result/Sheet";
import { failure, isDownloaded, isOwn, isSaved, storedId } from "../storage/saving";
import { dialog } from "./layout";

function safety(): string {
  if (halfTypedFields.value) return "What you are typing is not saved yet";
  if (editsWaiting.value) return "Saving…";
  if (!isOwn.value) return "Your first change saves a copy in this browser";
  const saved = isSaved.value
    ? "Saved in this browser"
    : failure.value || !storedId.value
      ? "Not saved"
      : "Saving…";
  return `${saved} · ${isDownloaded.value ? "downloaded" : "changes not downloaded"}`;
}

export function Header() {
  return (
    <header class="top">
      <span class="brand">Scenario workshop</span>
      <nav aria-label="Packs">
        <button onClick={() => (dialog.value = <StartDialog />)}>New</button>
        <button onClick={() => (dialog.value = <PacksDialog />)}>My packs</button>
        <button onClick={() => (dialog.value = <ArchiveDialog />)}>Open or check files</button>
        <button onClick={() => (dialog.value = <HelpDialog />)}>Help</button>
      </nav>
      <nav aria-label="Changes">
        <button onClick={undo} aria-disabled={!canUndo.value} title="Ctrl+Z">
          Undo
        </button>
        <button onClick={redo} aria-disabled={!canRedo.value} title="Ctrl+Y">
          Redo
        </button>
        <button onClick={() => (dialog.value = <VersionsDialog />)}>Versions</button>
      </nav>
      <span class="safety" data-own={isOwn.value}>
        {safety()}
      </span>
      <nav aria-label="This pack">
        <button onClick={openPlaytest}>Playtest</button>
        <button onClick={downloadPack} class={isOwn.value && !isDownloaded.value ? "dotted" : ""}>
          Download
        </button>
        <button onClick={() => (dialog.value = <ShareDialog />)}>Share</button>
        <button onClick={() => void printSheet()} class="primary">
          Print
        </button>
      </nav>
    </header>
  );
}
