// Short messages at the foot of the page.

import { signal } from "@preact/signals";
import { Words } from "./Words";

type Sort = "remark" | "problem" | "lasting";

const SHOWN_FOR = { remark: 7000, problem: 12000 };
const notices = signal<{ text: string; sort: Sort }[]>([]);

const dismiss = (notice: unknown) => (notices.value = notices.peek().filter((it) => it !== notice));

export function notify(text: string, sort: Sort = "remark"): void {
  const notice = { text, sort };
  notices.value = [...notices.peek().filter((it) => it.sort === "lasting" && it.text !== text), notice];
  if (sort !== "lasting") setTimeout(dismiss, SHOWN_FOR[sort], notice);
}

export function Notices() {
  return (
    <div class="notices" role="alert">
      {notices.value.map((notice) => (
        <div class={`notice notice-${notice.sort}`} key={notice.text}>
          <p>
            <Words text={notice.text} />
          </p>
          <button class="icon" aria-label="Dismiss" onClick={() => dismiss(notice)}>
            ×
          </button>
        </div>
      ))}
    </div>
  );
}
