// A Python in a worker, which takes one request at a time and is ended if one takes too long.

import { signal } from "@preact/signals";
import type { FromWorker, ToWorker } from "./messages";
import type { Requests } from "./requests";

/** Python declined, and the message tells the author why. */
export class Refusal extends Error {}
/** The worker was ended in the middle of this request. */
export class Stopped extends Error {}
/** Python could not be loaded. */
export class Unavailable extends Error {}

interface Job extends ToWorker {
  resolve: (answer: string) => void;
  reject: (error: Error) => void;
}

export class Python {
  readonly state = signal<"idle" | "loading" | "ready" | "failed">("idle");
  readonly percent = signal(0);
  private worker?: Worker;
  private readonly waiting: Job[] = [];
  private endsOnceLoaded = false;
  private running?: { job: Job; since: number; timer: number };

  constructor(private readonly mostSeconds: number) {}

  get secondsBusy(): number {
    return this.running ? (performance.now() - this.running.since) / 1000 : 0;
  }

  async ask<Name extends keyof Requests>(
    name: Name,
    values: Parameters<Requests[Name]>[0],
    attachments: Uint8Array[] = [],
  ): Promise<ReturnType<Requests[Name]>> {
    const text = await new Promise<string>((resolve, reject) => {
      this.waiting.push({ request: JSON.stringify([name, values]), attachments, resolve, reject });
      this.start();
      this.next();
    });
    const answer = JSON.parse(text) as {
      result: ReturnType<Requests[Name]>;
      refusal?: string;
      fault?: string;
    };
    if (answer.refusal !== undefined) throw new Refusal(answer.refusal);
    if (answer.fault !== undefined) throw new Error(answer.fault);
    return answer.result;
  }

  start(): void {
    this.endsOnceLoaded = false;
    if (this.worker) return;
    const worker = new Worker(new URL("../workers/python.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.hear(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.hear({ failure: event.message });
    };
    this.worker = worker;
    this.percent.value = 0;
    this.state.value = "loading";
  }

  /** Ends the request that is running, if there is one. Those that wait go to a new worker. */
  stop(reason: string): void {
    const job = this.finish();
    if (!job) return;
    this.end("idle");
    job.reject(new Stopped(reason));
    if (this.waiting.length) this.start();
  }

  /** Ends the worker and every request, and frees its memory. */
  close(reason: string): void {
    for (const job of [this.finish(), ...this.waiting.splice(0)]) job?.reject(new Stopped(reason));
    // Chromium can crash the whole tab if a worker is ended while Python is loading in it.
    if (this.state.peek() === "loading") this.endsOnceLoaded = true;
    else this.end("idle");
  }

  private hear(message: FromWorker): void {
    if ("percent" in message) this.percent.value = message.percent;
    else if ("ready" in message && this.endsOnceLoaded) this.end("idle");
    else if ("ready" in message) this.state.value = "ready";
    else if ("answer" in message) this.finish()?.resolve(message.answer);
    else if (this.running) this.stop("It is too large or too deep for this browser.");
    else {
      this.end("failed");
      for (const job of this.waiting.splice(0)) job.reject(new Unavailable(message.failure));
    }
    this.next();
  }

  private next(): void {
    const job = this.state.peek() === "ready" && !this.running && this.waiting.shift();
    if (!job) return;
    const overdue = () => this.stop(`It ran for more than ${this.mostSeconds} seconds.`);
    this.running = {
      job,
      since: performance.now(),
      timer: window.setTimeout(overdue, this.mostSeconds * 1000),
    };
    this.worker?.postMessage({ request: job.request, attachments: job.attachments } satisfies ToWorker);
  }

  private finish(): Job | undefined {
    const { job, timer } = this.running ?? {};
    clearTimeout(timer);
    this.running = undefined;
    return job;
  }

  private end(state: "idle" | "failed"): void {
    this.worker?.terminate();
    if (this.worker) this.worker.onmessage = this.worker.onerror = null;
    this.worker = undefined;
    this.state.value = state;
  }
}

/** The one that follows the text. */
export const checker = new Python(40);

/** What to tell the author about a request that did not succeed. */
export function explained(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  if (error instanceof Stopped) return `That was stopped. ${error.message}`;
  if (error instanceof Unavailable)
    return "The checker could not be loaded. Connect to the internet, and try again.";
  console.error(error);
  const cause = String(error).trim().split("\n").at(-1) ?? "";
  return `That is a fault in hon. Please report it, with your files. (${cause})`;
}
