// A pack in the fragment of a link: `#pack=1.` and then JSON, packed with zlib, in base64url.
// `hon_dsl/website/workshop_links.py` writes the same.

import type { Files, Place } from "../python/requests";
import { isFileName } from "./files";

const FORMAT = 1;
const MOST_MEGABYTES = 5;
const MOST_FILES = 500;
const CUT_OFF =
  "This link is cut off or damaged, so its pack cannot be opened. Some mail and chat programs shorten long links. " +
  "Ask for it again, or for the downloaded files.";
const TOO_LARGE = `A link holds ${MOST_MEGABYTES} MB and ${MOST_FILES} files at most, and this pack is larger. Send its downloaded files instead.`;

export class BadLink extends Error {}

export interface Shared {
  files: Files;
  scenario: Place | null;
}

export async function packed(shared: Shared): Promise<string> {
  const json = new Blob([JSON.stringify(shared)]);
  if (json.size > MOST_MEGABYTES * 1e6 || Object.keys(shared.files).length > MOST_FILES)
    throw new BadLink(TOO_LARGE);
  const bytes = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
  return `${FORMAT}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export async function unpacked(text: string): Promise<Shared> {
  // A full stop or a bracket from the sentence round a link often comes along with it.
  const [, format, data] = /^(\d+)\.([\w-]*)/.exec(text.replace(/\s/g, "")) ?? [];
  if (Number(format) > FORMAT)
    throw new BadLink("This link is from a newer workshop. Reload this page to get it.");
  let json: unknown;
  try {
    json = JSON.parse(await inflated(data ?? ""));
  } catch (error) {
    throw error instanceof BadLink ? error : new BadLink(CUT_OFF);
  }
  return checked(json);
}

async function inflated(base64: string): Promise<string> {
  const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (it) =>
    it.charCodeAt(0),
  );
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let [given, size] = [0, 0];
  // It is fed a little at a time, since a little can unpack to a thousand times as much.
  const source = new ReadableStream<BufferSource>({
    pull: (it) => (given < bytes.length ? it.enqueue(bytes.slice(given, (given += 2048))) : it.close()),
  });
  const sink = new WritableStream<Uint8Array<ArrayBuffer>>({
    write(part) {
      if ((size += part.length) > MOST_MEGABYTES * 1e6) throw new BadLink(TOO_LARGE);
      parts.push(part);
    },
  });
  await source.pipeThrough(new DecompressionStream("deflate")).pipeTo(sink);
  return new Blob(parts).text();
}

function checked(json: unknown): Shared {
  const { files, scenario } = Object(json) as {
    files?: unknown;
    scenario?: { file?: unknown; number?: unknown };
  };
  const entries = Object.entries(Object(files) as object) as [string, unknown][];
  if (entries.length > MOST_FILES) throw new BadLink(TOO_LARGE);
  if (!entries.length || entries.some(([, text]) => typeof text !== "string")) throw new BadLink(CUT_OFF);
  const [odd] = entries.find(([name]) => !isFileName(name)) ?? [];
  if (odd !== undefined)
    throw new BadLink(`This link has a file that cannot be called “${odd.slice(0, 80)}”.`);
  const { file, number } = scenario ?? {};
  return {
    files: Object.fromEntries(entries.map(([name, text]) => [name, String(text).replace(/\r\n?/g, "\n")])),
    scenario: typeof file === "string" && typeof number === "number" ? { file, number } : null,
  };
}
