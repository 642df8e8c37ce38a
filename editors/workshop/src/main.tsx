import "../baked/sheet.css";
import "../baked/sheet.js";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/helpers.css";
import "./styles/cardboard.css";
import "./styles/text.css";
import "./styles/results.css";
import "./styles/dialogs.css";
import "./styles/playtest.css";

import { render } from "preact";
import { ArchiveDialog } from "./dialogs/ArchiveDialog";
import { droppedFiles } from "./dialogs/dropping";
import { dialog } from "./frame/layout";
import { keepOffline } from "./frame/releases";
import { Workshop } from "./frame/Workshop";
import { followChanges, packName } from "./pack/checking";
import { downloadPack } from "./pack/downloading";
import { editsWaiting, halfTypedFields } from "./pack/editing";
import { followAddress } from "./pack/navigation";
import { redo, undo } from "./pack/open";
import { checker } from "./python/client";
import { connect, mayUnload, saveChanges } from "./storage/saving";

function takeShortcut(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.altKey || !(event.ctrlKey || event.metaKey) || dialog.peek()) return;
  const key = event.key.toLowerCase();
  const step = key === "y" || (key === "z" && event.shiftKey) ? redo : key === "z" ? undo : null;
  // What is typed in a field but is not yet in the text is the browser's to undo.
  const isLocal = (event.target as Element).closest("form, .cm-panel") !== null || halfTypedFields.peek() > 0;
  const action = key === "s" ? downloadPack : isLocal ? null : step;
  if (!action) return;
  event.preventDefault();
  action();
}

function takeDroppedFiles(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.type === "drop")
    dialog.value = <ArchiveDialog key={Date.now()} dropped={droppedFiles(event.dataTransfer)} />;
}

checker.start();
await connect();
await followAddress();
saveChanges();
followChanges();
keepOffline();
packName.subscribe((name) => (document.title = name ? `${name} · Scenario workshop` : "Scenario workshop"));
addEventListener("keydown", takeShortcut);
addEventListener("dragover", takeDroppedFiles, true);
addEventListener("drop", takeDroppedFiles, true);
addEventListener("beforeunload", (event) => {
  if (!mayUnload() || editsWaiting.peek() || halfTypedFields.peek()) event.preventDefault();
});
const root = document.getElementById("workshop");
if (root) render(<Workshop />, root);
