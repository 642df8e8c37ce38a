// Checks dropped packs one by one. A pack that has to be stopped fails, and the rest go on.

import { signal } from "@preact/signals";
import { explained, Python, Refusal, Stopped } from "../python/client";
import type { Changed, Report } from "../python/requests";
import type { Dropped } from "./dropping";

const MOST_MEGABYTES = 200;
/** Of a file that is no zip, this is more than hon reads. */
const LONGEST_READ = 2e6;

export class Vetting {
  readonly total = signal(0);
  readonly reports = signal<Report[]>([]);
  readonly summary = signal("");
  readonly failure = signal("");
  private readonly python = new Python(60);
  private isClosed = false;

  constructor(dropped: Promise<Dropped>) {
    this.run(dropped).catch((error: unknown) => {
      this.failure.value =
        error instanceof DOMException ? `A file could not be read. ${error.message}` : explained(error);
    });
  }

  private async run(dropped: Promise<Dropped>): Promise<void> {
    const files = await dropped;
    const parts = files.map(([path, file]) => (/\.zip$/i.test(path) ? file : file.slice(0, LONGEST_READ)));
    if (parts.reduce((sum, it) => sum + it.size, 0) > MOST_MEGABYTES * 1e6) {
      throw new Refusal(
        `That is more than ${MOST_MEGABYTES} MB. Give fewer packs at a time, or unpack a zip and drop its folder.`,
      );
    }
    const contents = await Promise.all(parts.map(async (it) => new Uint8Array(await it.arrayBuffer())));
    const handOver = () => this.python.ask("receive", { names: files.map(([path]) => path) }, contents);
    this.total.value = (await handOver()).length;
    for (let number = 0; number < this.total.value; number++) {
      const report = await this.python.ask("report", { number }).catch(async (error: unknown) => {
        if (!(error instanceof Stopped) || this.isClosed) throw error;
        await handOver();
        return this.python.ask("report_stopped", { number });
      });
      this.reports.value = [...this.reports.value, report];
    }
    this.summary.value = await this.python.ask("summarise", { rows: this.reports.value.map((it) => it.row) });
  }

  textsOf(numbers: number[]): Promise<Changed> {
    return this.python.ask("texts_of", { numbers });
  }

  close(): void {
    this.isClosed = true;
    this.python.close("You pressed Stop.");
  }
}
