import { useLayoutEffect, useRef } from "preact/hooks";
import { FileDialog } from "../dialogs/FileDialog";
import { RunDialog } from "../dialogs/RunDialog";
import { dialog } from "../frame/layout";
import { currentProof } from "../pack/checking";
import { tidy } from "../pack/editing";
import { pack, shownFile, wantedFile } from "../pack/open";
import { mountEditor } from "./editor";

function FileTabs() {
  const faulty = new Set(currentProof.value?.problems.map((it) => it.file));
  return (
    <nav class="bar tabs files" aria-label="Files">
      {Object.keys(pack.value.files).map((name) => (
        <button
          key={name}
          class={faulty.has(name) ? "dotted" : ""}
          aria-pressed={name === shownFile.value}
          onClick={() => (wantedFile.value = name)}
        >
          {name}
        </button>
      ))}
      <button class="quiet" onClick={() => (dialog.value = <FileDialog file={null} />)}>
        Add a file
      </button>
    </nav>
  );
}

export function TextPane() {
  const editor = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (editor.current) mountEditor(editor.current);
  }, []);
  return (
    <section class="pane text-pane" aria-label="Text">
      <FileTabs />
      <div class="editor" ref={editor} />
      <div class="bar foot">
        <button onClick={() => void tidy(shownFile.peek())}>Tidy</button>
        <button onClick={() => (dialog.value = <RunDialog job="examples" />)}>Run examples</button>
        <button onClick={() => (dialog.value = <RunDialog job="odds" />)}>Odds</button>
        <button class="quiet" onClick={() => (dialog.value = <FileDialog file={shownFile.peek()} />)}>
          This file…
        </button>
      </div>
    </section>
  );
}
