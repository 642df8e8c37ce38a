// The files that someone has dropped or picked, with their paths.

export type Dropped = [path: string, file: File][];

/** Python decides which files count. This only keeps a folder's pictures and PDFs from being read. */
const mayMatter = (path: string) => /\.hon(\.\w+)?$/i.test(path) || /^[^/]*\.zip$/i.test(path);

async function within(entry: FileSystemEntry): Promise<Dropped> {
  if (entry.isFile) {
    const path = entry.fullPath.slice(1);
    if (!mayMatter(path)) return [];
    return [
      [
        path,
        await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
      ],
    ];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Dropped = [];
  for (;;) {
    // A folder gives its entries a hundred at a time.
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (!some.length) return found;
    found.push(...(await Promise.all(some.map(within))).flat());
  }
}

export function pickedFiles(files: Iterable<File>): Dropped {
  return [...files]
    .map((it): Dropped[number] => [it.webkitRelativePath || it.name, it])
    .filter(([path]) => mayMatter(path));
}

export async function droppedFiles({ items, files }: DataTransfer): Promise<Dropped> {
  const entries = [...items].map((it) => it.webkitGetAsEntry()).filter((it) => it !== null);
  return entries.length ? (await Promise.all(entries.map(within))).flat() : pickedFiles(files);
}
