// Completion, hovers and mistakes in the editor, all of which come from Python.

import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import { type Diagnostic, lintGutter } from "@codemirror/lint";
import { hoverTooltip } from "@codemirror/view";
import { fix } from "../pack/editing";
import { pack, shownFile } from "../pack/open";
import { checker } from "../python/client";
import type { Proof } from "../python/requests";

const ICONS: Record<string, string> = {
  pack: "namespace",
  name: "text",
  terms: "enum",
  term: "constant",
  event: "function",
  action: "method",
  attribute: "property",
};

const cursor = (at: number) => ({ files: pack.peek().files, file: shownFile.peek(), at });
// Help that comes late is no help, and would hold up the first check.
const isFree = () => checker.state.peek() === "ready" && checker.secondsBusy < 1;

/** Python has escaped the pack's words in this HTML. */
function documentation(html: string): HTMLElement {
  return Object.assign(document.createElement("div"), { className: "documentation", innerHTML: html });
}

const complete: CompletionSource = async (context) => {
  if (!isFree() || !(context.explicit || context.matchBefore(/[\p{L}_."{]$/u))) return null;
  const found = await checker.ask("complete", cursor(context.pos)).catch(() => null);
  if (!found) return null;
  return {
    from: found.from,
    to: found.to,
    validFor: /^["“]?[\p{L}\p{N}_]*$/u,
    options: found.options.map(({ label, detail, sort, filter }, rank) => ({
      label: filter,
      displayLabel: label,
      apply: label,
      detail,
      type: ICONS[sort] ?? sort,
      sortText: String(rank).padStart(5, "0"),
      info: async () => {
        const html = await checker.ask("document", { label }).catch(() => "");
        return html ? documentation(html) : null;
      },
    })),
  };
};

const hover = hoverTooltip(async (_view, at) => {
  const found = isFree() && (await checker.ask("hover", cursor(at)).catch(() => null));
  return found
    ? { pos: found.from, end: found.to, create: () => ({ dom: documentation(found.html) }) }
    : null;
});

export function diagnostics({ problems }: Proof, file: string): Diagnostic[] {
  return problems.flatMap((problem, index) => [
    ...[problem]
      .filter((it) => it.file === file)
      .map(({ from, to, severity, message, help, code, fixes }) => ({
        from,
        to,
        severity,
        source: code,
        message: `${message} ${help}`,
        actions: fixes.map((name, number) => ({ name, apply: () => void fix(index, number) })),
      })),
    ...problem.notes
      .filter((it) => it.file === file)
      .map(({ from, to, message }) => ({ from, to, message, severity: "info" as const })),
  ]);
}

export const assistance = [autocompletion({ override: [complete] }), hover, lintGutter()];
