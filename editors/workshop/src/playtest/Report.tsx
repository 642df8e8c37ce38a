// The report, as `hon playtest --html` makes it. Python has escaped the pack's words in its HTML.

import "../../../../hon_dsl/playtest/page/report.css";

import { useLayoutEffect, useRef } from "preact/hooks";
import { goTo } from "../frame/layout";
import { notify } from "../frame/notices";
import { pack } from "../pack/open";
import type { Files } from "../python/requests";
import { patch } from "./patching";

/** Where a line has got to since the games were played: the nearest that reads the same, if any does. */
function lineNow(then: string, now: string, line: number): number {
  const text = then.split("\n")[line - 1];
  const alike = now.split("\n").flatMap((it, index) => (it === text ? [index + 1] : []));
  return alike.sort((a, b) => Math.abs(a - line) - Math.abs(b - line))[0] ?? line;
}

function visit(event: MouseEvent, played: Files): void {
  const { file, line } = (event.target as Element).closest("button")?.dataset ?? {};
  const [name, then] = Object.entries(played)[Number(file)] ?? [];
  if (name === undefined || then === undefined) return;
  const now = pack.peek().files[name];
  if (now === undefined) notify(`This pack no longer has the file ${name}.`, "problem");
  else goTo(name, { line: lineNow(then, now, Number(line)) });
}

export function Report({ html, files }: { html: string; files: Files }) {
  const page = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (page.current) patch(page.current, html);
  }, [html]);
  return <div class="md-typeset hon-report" ref={page} onClick={(event) => visit(event, files)} />;
}
