// Loads Python and hon, then passes each request to `hon_dsl.workshop`.

import { unzipSync } from "fflate";
import { loadPyodide, version } from "pyodide";
import honAddress from "../../baked/hon.bin?url";
import size from "../../baked/size.txt?raw";
import stdlibAddress from "../../baked/stdlib.bin?url";
import z3Address from "../../baked/z3.bin?url";
import type { FromWorker, ToWorker } from "../python/messages";

const send = (message: FromWorker) => postMessage(message);

// Pyodide fetches its own files, so only here can every byte be counted, and its library unpacked.
function takeOverFetching(): void {
  const plainFetch = fetch;
  let [loaded, shown] = [0, 0];
  const count = (chunk: Uint8Array) => {
    loaded += chunk.length;
    const percent = Math.min(100, Math.floor((100 * loaded) / Number(size)));
    if (percent > shown) send({ percent: (shown = percent) });
  };
  self.fetch = async (...request) => {
    const response = await plainFetch(...request).catch(fail);
    if (!response.ok) return fail(`${response.url} could not be fetched (${response.status}).`);
    response
      .clone()
      .body?.pipeTo(new WritableStream({ write: count }))
      .catch(fail);
    return response.url.endsWith(".bin")
      ? new Response(response.body?.pipeThrough(new DecompressionStream("gzip")))
      : response;
  };
}

/** The page ends this worker when it hears of a failure, so what failed need never settle. */
function fail(error: unknown): Promise<never> {
  send({ failure: String(error) });
  return new Promise(() => undefined);
}

async function unpacked(address: string): Promise<[string, Uint8Array][]> {
  const zip = await (await fetch(address)).arrayBuffer();
  return Object.entries(unzipSync(new Uint8Array(zip)));
}

async function start(): Promise<(request: ToWorker) => string> {
  takeOverFetching();
  const [python, ...bundles] = await Promise.all([
    loadPyodide({
      indexURL: new URL(/* @vite-ignore */ `../pyodide-${version}/`, location.href).href,
      stdLibURL: stdlibAddress,
      // Python gets no way to the network or to this browser's storage.
      jsglobals: {},
    }),
    unpacked(honAddress),
    unpacked(z3Address),
  ]);
  const files = bundles.flat();
  for (const folder of new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/"))))) {
    python.FS.mkdirTree(`/${folder}`);
  }
  for (const [path, contents] of files) python.FS.writeFile(`/${path}`, contents, { canOwn: true });
  const answer = python.runPython(`
import sys
sys.path.insert(0, "/hon")
from hon_dsl.workshop import browser
browser.prepare()
lambda request, attachments: browser.answer(request, [each.to_bytes() for each in attachments])
`) as (request: string, attachments: Uint8Array[]) => string;
  return ({ request, attachments }) => answer(request, attachments);
}

start().then((answer) => {
  onmessage = ({ data }: MessageEvent<ToWorker>) => {
    try {
      send({ answer: answer(data) });
    } catch (error) {
      // Python catches its own errors, so this is the browser's stack or memory running out.
      void fail(error);
    }
  };
  send({ ready: true });
}, fail);
