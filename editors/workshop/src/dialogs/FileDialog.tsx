// Adds a file to the pack, or renames, downloads or deletes one.

import { useState } from "preact/hooks";
import { notify } from "../frame/notices";
import { downloadFile } from "../pack/downloading";
import { isFileName } from "../pack/files";
import { change, pack, wantedFile } from "../pack/open";
import { closeDialog, Dialog, Failure } from "./Dialog";

export function FileDialog({ file }: { file: string | null }) {
  const [complaint, complain] = useState("");
  const entries = Object.entries(pack.value.files);
  const others = entries.filter(([name]) => name !== file);

  function name(typed: string): void {
    const wanted = /\.hon(\.txt)?$/i.test(typed) ? typed : `${typed}.hon`;
    if (!isFileName(wanted))
      complain('A file cannot be called that. Leave out < > : " \\ | ? and *, and any dot at the start.');
    else if (others.some(([name]) => name.toLowerCase() === wanted.toLowerCase()))
      complain(`There is already a file called ${wanted}.`);
    else {
      const renamed = entries.map(([name, text]) => [name === file ? wanted : name, text] as const);
      change(Object.fromEntries(file === null ? [...entries, [wanted, ""]] : renamed), "edit");
      wantedFile.value = wanted;
      closeDialog();
    }
  }

  function remove(): void {
    change(Object.fromEntries(others), "edit");
    closeDialog();
    notify(`${file ?? ""} is deleted. Undo brings it back.`);
  }

  return (
    <Dialog title={file ?? "Add a file"}>
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          name((new FormData(event.currentTarget).get("name") as string).trim());
        }}
      >
        <label class="field wide">
          <span>Name of the file</span>
          <input
            type="text"
            name="name"
            required
            autofocus
            placeholder="abilities.hon"
            defaultValue={file ?? ""}
          />
        </label>
        <button class="primary">{file === null ? "Add" : "Rename"}</button>
      </form>
      {complaint && <Failure message={complaint} />}
      {file !== null && (
        <div class="buttons">
          <button onClick={() => downloadFile(pack.peek().files, file)}>Download this file alone</button>
          {others.length > 0 && (
            <button class="danger" onClick={remove}>
              Delete it
            </button>
          )}
        </div>
      )}
    </Dialog>
  );
}
