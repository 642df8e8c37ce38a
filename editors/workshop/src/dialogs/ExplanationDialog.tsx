import { checker } from "../python/client";
import { Awaited, Dialog } from "./Dialog";

/** What `hon explain` says. None of its HTML comes from a pack. */
export function ExplanationDialog({ code }: { code: string }) {
  return (
    <Dialog title={`About ${code}`}>
      <Awaited work={() => checker.ask("explain", { code })}>
        {(html) => <div class="explanation" dangerouslySetInnerHTML={{ __html: html }} />}
      </Awaited>
    </Dialog>
  );
}
