// What passes between the page and a worker.

export interface ToWorker {
  request: string;
  attachments: Uint8Array[];
}

export type FromWorker = { percent: number } | { ready: true } | { answer: string } | { failure: string };
