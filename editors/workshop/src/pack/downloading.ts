// Downloads need no Python, so they work whatever has gone wrong.

import { strToU8, zipSync } from "fflate";
import type { Files } from "../python/requests";
import { noteDownload } from "../storage/saving";
import { packName } from "./checking";
import { pack } from "./open";

export function saveAs(name: string, contents: BlobPart): void {
  const link = document.createElement("a");
  // A browser adds `.txt` to the name of anything that is said to be text.
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function downloadFile(files: Files, path: string): void {
  saveAs(path.slice(path.lastIndexOf("/") + 1), files[path] ?? "");
}

export function downloadPack(): void {
  const { files } = pack.peek();
  const [first = "", ...others] = Object.keys(files);
  const words = packName
    .peek()
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ["my", "pack"];
  const entries = Object.entries(files).map(([path, text]) => [path, strToU8(text)] as const);
  if (others.length) saveAs(`${words.join("-").slice(0, 60)}.zip`, zipSync(Object.fromEntries(entries)));
  else downloadFile(files, first);
  noteDownload(files);
}
