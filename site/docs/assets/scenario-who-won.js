// The "Who won?" form. A pack's words are only ever copied as text.
"use strict";

(() => {
  const WHOLE_NUMBER = /^[-+]?\d+$/;
  const IMPOSSIBLE = "These answers are impossible";
  const spoken = (value) => (typeof value === "boolean" ? (value ? "yes" : "no") : String(value));

  // A BigInt, a boolean or a name; undefined while it is blank, and null if it is no whole number.
  function answerIn(row, isNamed = false) {
    const number = row.querySelector("input[type=number]");
    if (!number) {
      const picked = row.querySelector("input:checked");
      return picked && !isNamed ? picked.value === "yes" : picked?.value;
    }
    if (number.value === "" && !number.validity.badInput) return undefined;
    return WHOLE_NUMBER.test(number.value) ? BigInt(number.value) : null;
  }

  function bringToLife(form) {
    const endings = JSON.parse(form.dataset.endings);
    const all = (selector) => [...document.querySelectorAll(selector)];
    const rows = new Map(all(".hon-who-won [data-fact]").map((row) => [row.dataset.fact, row]));
    const asked = [...rows].filter(([, row]) => row.querySelector("input"));
    const clock = endings.parts.length > 1 ? ["part", "turn"] : ["turn"];
    const lines = all(".hon-victory tbody tr:not(.hon-for-all)");
    const named = endings.facts.filter((fact) => fact.names).map((fact) => fact.name);
    const assumptions = all(".hon-assumption");
    const output = form.querySelector(".hon-verdict");
    const label = (fact) => `“${rows.get(fact).querySelector(".hon-label").textContent}”`;
    const cell = (index, column) => lines[index].cells[column].querySelector("span").textContent;
    const errataIn = (line) => [...line.querySelectorAll(".hon-erratum")].map((each) => each.cloneNode(true));

    function element(tag, ...contents) {
      const made = document.createElement(tag);
      made.append(...contents);
      return made;
    }

    // The paragraphs under a result: its errata, and for a default result why no other applies.
    function reasonsFor(given, known, decider) {
      const { ended, missed } = honJudge.reasons(endings, given, decider);
      const isDefault = endings.victory[decider].condition === null;
      const said = errataIn(lines[decider]);
      const scores = endings.scores.filter((fact) => known.has(fact));
      if (scores.length) said.unshift(element("p", `${scores.map((it) => `${label(it)}: ${spoken(known.get(it))}`).join(". ")}.`));
      for (const [list, index] of ended) {
        const line = all(`[data-ends=${list}]`)[index];
        const errata = errataIn(line);
        if (isDefault || errata.length) said.push(element("p", line.querySelector("span").textContent), ...errata);
      }
      for (const { line, facts } of missed) {
        const answers = facts.map(([fact, value]) => `${label(fact)} is ${spoken(value)}`).join("; ");
        const failure = element("em", answers ? `Not met, since ${answers}.` : "Not met.");
        said.push(element("p", element("b", `${cell(line, 0)}:`), ` ${cell(line, 1)} `, failure), ...errataIn(lines[line]));
      }
      return said;
    }

    // If the answers are possible at another moment, it is the clock that needs a second look.
    function wrongClock(given) {
      const without = (...facts) => new Map([...given].filter(([fact]) => !facts.includes(fact)));
      if (clock.includes("part") && given.has("part")) {
        const parts = honJudge.partsThatFit(endings, without(...clock));
        if (parts.length && !parts.includes(given.get("part"))) {
          return `These answers fit only part ${parts.join(" or ")}`;
        }
      }
      const fits = given.has("turn") && honJudge.judge(endings, without("turn")).outcome !== "impossible";
      return fits ? `These answers do not fit turn ${given.get("turn")}` : null;
    }

    function whyImpossible({ reason, fact, value, range, assumption }) {
      if (reason === "divides by zero") return "With them, a score would be divided by zero.";
      if (reason === "assumption") return assumptions[assumption].textContent;
      const hint = "computed" in rows.get(fact).dataset ? " If play really took it there, read the table above." : "";
      const allowed = range[1] === null ? `is ${range[0]} or more` : `runs from ${range[0]} to ${range[1]}`;
      return `${label(fact)} cannot be ${value}: it ${allowed}.${hint}`;
    }

    function inWords(verdict, given) {
      if (verdict.outcome === "impossible") return [wrongClock(given) ?? IMPOSSIBLE, whyImpossible(verdict)];
      if (verdict.outcome === "waiting") return ["Still to answer", `${label(verdict.fact)}, which decides the result.`];
      if (verdict.outcome === "goes on") {
        const next = verdict.nextPart && `Part ${verdict.nextPart} begins, at turn 1.`;
        return ["Play goes on", next || "It is not the last turn, and nothing has ended the game."];
      }
      const [decider] = verdict.lines;
      if (verdict.outcome === "over") return [cell(decider, 0), cell(decider, 1), reasonsFor(given, verdict.known, decider)];
      const why = verdict.lines.length ? "Lines for different results hold." : "No line holds.";
      return ["The table does not decide this", why];
    }

    function judge() {
      const answers = asked
        .map(([fact, row]) => [fact, answerIn(row, named.includes(fact))])
        .filter(([fact, answer]) => answer !== undefined || !(clock.includes(fact) || "optional" in rows.get(fact).dataset));
      const having = (answer) => answers.filter((it) => it[1] === answer).map(([fact]) => label(fact));
      const [unreadable, blank] = [having(null), having(undefined)];
      if (unreadable.length) {
        return [{ outcome: "impossible" }, IMPOSSIBLE, `${unreadable[0]} must be a whole number.`];
      }
      if (blank.length) return [{ outcome: "waiting" }, "Still to answer", `${blank.join(", ")}.`];
      const given = new Map(answers);
      const verdict = honJudge.judge(endings, given);
      return [verdict, ...inWords(verdict, given)];
    }

    function update() {
      const [verdict, headline, detail, reasons = []] = judge();
      output.dataset.outcome = verdict.outcome;
      output.querySelector("strong").textContent = headline;
      output.querySelector("span").textContent = detail;
      output.querySelector(".hon-reasons").replaceChildren(...reasons);
      lines.forEach((line, index) => line.classList.toggle("hon-holds", !!verdict.lines?.includes(index)));
      for (const row of all(".hon-for-all")) {
        let holds = false;
        for (let next = row.nextElementSibling; next?.hidden; next = next.nextElementSibling) {
          holds ||= next.classList.contains("hon-holds");
        }
        row.classList.toggle("hon-holds", holds);
      }
      for (const [fact, row] of rows) {
        const derived = row.querySelector(".hon-derived");
        if (derived) derived.textContent = verdict.known?.has(fact) ? spoken(verdict.known.get(fact)) : "–";
      }
    }

    const turn = rows.get("turn")?.querySelector("input");
    const longest = turn?.max;
    form.addEventListener("input", () => {
      const part = clock.includes("part") && endings.parts[Number(answerIn(rows.get("part"))) - 1];
      if (longest) turn.max = part ? part.turns : longest;
      update();
    });
    form.addEventListener("click", (event) => {
      const by = event.target.dataset.step;
      if (!by) return;
      const input = event.target.parentNode.querySelector("input");
      const stepped = input.value === "" ? Math.max(by, 0) : Math.trunc(input.value) + Number(by);
      input.value = Math.min(Math.max(stepped, input.min || -Infinity), input.max || Infinity);
      input.dispatchEvent(new Event("input", { bubbles: true }));
    });
    form.addEventListener("submit", (event) => event.preventDefault());
    update();
  }

  const forms = () => document.querySelectorAll(".hon-who-won");
  forms().forEach(bringToLife);
  document.addEventListener("hon-sheet", () => forms().forEach(bringToLife));
  // Going back to the page restores the answers, with no input event.
  window.addEventListener("pageshow", () => forms().forEach((form) => form.dispatchEvent(new Event("input"))));
})();
