// Who won, from a scenario's endings (see docs/export.md) and the facts as a turn ends.
// It follows `judge` in runtime/endings/judging.py. Numbers are BigInts, since products outgrow a float.
"use strict";

const honJudge = (() => {
  const TIERS = ["minor", null, "major", "total"];
  const MOST_TURNS_TRIED = 10000;

  class Impossible {
    constructor(why) {
      this.why = why;
    }
  }

  function roundedDown(top, bottom) {
    if (bottom === 0n) throw new Impossible({ reason: "divides by zero" });
    const quotient = top / bottom;
    return top % bottom !== 0n && top < 0n !== bottom < 0n ? quotient - 1n : quotient;
  }

  const OPERATORS = {
    "+": (a, b) => a + b,
    "-": (a, b) => a - b,
    "*": (a, b) => a * b,
    "/": roundedDown,
    remainder: (a, b) => a - b * roundedDown(a, b),
    "==": (a, b) => a === b,
    "!=": (a, b) => a !== b,
    "<": (a, b) => a < b,
    "<=": (a, b) => a <= b,
    ">": (a, b) => a > b,
    ">=": (a, b) => a >= b,
    not: (a) => !a,
    abs: (a) => (a < 0n ? -a : a),
    min: (...all) => all.reduce((a, b) => (b < a ? b : a)),
    max: (...all) => all.reduce((a, b) => (b > a ? b : a)),
    in: (a, ...items) => items.includes(a),
    between: (a, low, high) => low <= a && a <= high,
  };

  function checkRange(fact, value, range) {
    const [least, most] = range ?? [null, null];
    if ((least !== null && value < least) || (most !== null && value > most)) {
      throw new Impossible({ reason: "out of range", fact, value, range });
    }
  }

  // Works out formulas, and adds each fact that follows from others to `known`.
  function evaluator(endings, known) {
    const facts = new Map(endings.facts.map((fact) => [fact.name, fact]));

    function value(formula) {
      if (typeof formula === "boolean") return formula;
      if (typeof formula === "number") return BigInt(formula);
      if (typeof formula === "string") {
        if (!known.has(formula)) {
          const fact = facts.get(formula);
          const follows = value(fact.formula);
          checkRange(fact.name, follows, fact.range);
          known.set(fact.name, follows);
        }
        return known.get(formula);
      }
      if (!Array.isArray(formula)) return formula.name;
      const [operator, ...operands] = formula;
      if (operator === "and") return operands.every(value);
      if (operator === "or") return operands.some(value);
      if (operator === "if") return value(operands[value(operands[0]) ? 1 : 2]);
      return OPERATORS[operator](...operands.map(value));
    }
    return value;
  }

  function result(lines, value) {
    const all = lines.map((line, index) => ({ ...line, index }));
    let held = all.filter((line) => line.condition !== null && value(line.condition));
    if (!held.length) held = all.filter((line) => line.condition === null);
    if (!held.length || held.some((line) => line.winner !== held[0].winner)) {
      return { outcome: "undecided", lines: held.map((line) => line.index) };
    }
    const rank = (line) => TIERS.indexOf(line.tier);
    const best = held.reduce((one, other) => (rank(other) > rank(one) ? other : one));
    return { outcome: "over", lines: [best.index] };
  }

  function verdict(endings, known) {
    const hasParts = endings.parts.length > 1;
    const part = hasParts ? known.get("part") : 1n;
    if (hasParts) checkRange("part", part, [1, endings.parts.length]);
    const [current, next] = endings.parts.slice(hasParts ? Number(part) - 1 : 0);
    checkRange("turn", known.get("turn"), [1, endings.is_open_ended ? null : current.turns]);
    for (const { name, range } of endings.facts) {
      if (known.has(name)) checkRange(name, known.get(name), range);
    }

    const value = evaluator(endings, known);
    // The facts that only a score needs may have been left out.
    const formulas = new Map(endings.facts.map((fact) => [fact.name, fact.formula]));
    const isSettled = (formula) =>
      named(formula).every((it) => known.has(it) || (formulas.get(it) !== null && isSettled(formulas.get(it))));
    const assumption = endings.assumptions.findIndex((each) => isSettled(each) && !value(each));
    if (assumption >= 0) throw new Impossible({ reason: "assumption", assumption });
    for (const fact of endings.facts) if (isSettled(fact.name)) value(fact.name);

    if (!endings.ends_at_once.some(value)) {
      if (next && value(next.begins_if)) return { outcome: "goes on", nextPart: part + 1n };
      const isLast = endings.is_open_ended || known.get("turn") >= current.turns;
      if (!isLast && !endings.ends_early.some(value)) return { outcome: "goes on" };
    }
    return result(endings.victory, value);
  }

  function verdictOn(endings, given) {
    const known = new Map(given);
    try {
      return { ...verdict(endings, known), known };
    } catch (error) {
      if (error instanceof Impossible) return { outcome: "impossible", ...error.why, known };
      throw error;
    }
  }

  // The turns and parts that may be meant, the latest first.
  function clocks(endings, given) {
    const hasParts = endings.parts.length > 1;
    const canEndSooner = endings.ends_early.length + endings.ends_at_once.length > 0;
    const found = [];
    endings.parts.forEach(({ turns }, index) => {
      const part = BigInt(index + 1);
      if (hasParts && given.has("part") && given.get("part") !== part) return;
      let [first, last] = [canEndSooner ? 1 : turns, turns];
      if (given.has("turn")) [first, last] = Array(2).fill(Number(given.get("turn")));
      for (let turn = first; turn <= last && found.length <= MOST_TURNS_TRIED; turn++) {
        found.push([["turn", BigInt(turn)], ...(hasParts ? [["part", part]] : [])]);
      }
    });
    return found.reverse();
  }

  function gist(endings, { outcome, lines }) {
    const line = outcome === "over" ? endings.victory[lines[0]] : {};
    return JSON.stringify([outcome, line.winner, line.tier]);
  }

  // The facts that a formula names, each once.
  function named(formula) {
    if (Array.isArray(formula)) return [...new Set(formula.slice(1).flatMap(named))];
    return typeof formula === "string" ? [formula] : [];
  }

  function readsTheTurn({ facts, parts, victory, assumptions, ends_early, ends_at_once }) {
    const formulas = [...facts.map((it) => it.formula), ...parts.map((it) => it.begins_if), ...victory.map((it) => it.condition)];
    return [...formulas, ...assumptions, ...ends_early, ...ends_at_once].flatMap(named).includes("turn");
  }

  // No moment fits. A fault that every moment has is in the answers, and not in a guess at the clock.
  function refusal(endings, all) {
    const isOnTheClock = ({ fact, assumption }) =>
      (fact ? [fact] : named(endings.assumptions[assumption])).some((it) => it === "turn" || it === "part");
    return all.find((each) => !isOnTheClock(each)) ?? all[0];
  }

  // `given` maps every fact with no formula to a BigInt, a boolean or a name. It may lack `turn` and `part`,
  // which are then asked for only if the endings that fit have different results.
  function judge(endings, given) {
    if (endings.is_open_ended && !given.has("turn") && readsTheTurn(endings)) return { outcome: "waiting", fact: "turn" };
    const moments = clocks(endings, given);
    if (!moments.length) return verdictOn(endings, given);
    if (moments.length > MOST_TURNS_TRIED) return { outcome: "waiting", fact: "turn" };
    const all = moments.map((clock) => verdictOn(endings, [...given, ...clock]));
    const possible = all.filter((each) => each.outcome !== "impossible");
    // Whoever gives no turn is saying that the game is over.
    const counts = (each) => each.outcome !== "goes on" || (given.has("turn") && each === all[0]);
    const [latest, ...others] = possible.filter(counts);
    if (!latest) return possible[0] ?? refusal(endings, all);
    const rival = others.find((each) => gist(endings, each) !== gist(endings, latest));
    if (!rival) return latest;
    const isOnePart = rival.known.get("part") === latest.known.get("part");
    return { outcome: "waiting", fact: isOnePart ? "turn" : "part" };
  }

  // The rest says why, as website/scenarios/reasons.py does for `hon judge`.

  // Works out formulas from some of the facts. It gives undefined where those leave one open.
  function partialEvaluator(endings, given) {
    const formulas = new Map(endings.facts.map((fact) => [fact.name, fact.formula]));
    const known = new Map(given);

    function value(formula) {
      if (typeof formula === "boolean") return formula;
      if (typeof formula === "number") return BigInt(formula);
      if (typeof formula === "string") {
        if (!known.has(formula)) known.set(formula, value(formulas.get(formula)));
        return known.get(formula);
      }
      if (!Array.isArray(formula)) return formula?.name;
      const [operator, values] = [formula[0], formula.slice(1).map(value)];
      if (operator === "if") return values[0] === undefined ? undefined : values[values[0] ? 1 : 2];
      const isLogical = operator === "and" || operator === "or";
      if (isLogical && values.includes(operator === "or")) return operator === "or";
      if (values.includes(undefined) || (["/", "remainder"].includes(operator) && values[1] === 0n)) return undefined;
      return isLogical ? operator === "and" : OPERATORS[operator](...values);
    }
    return value;
  }

  // The facts that give a test its value, leaving out those that speak for the other value.
  function blamed(formula, value) {
    const outcome = value(formula);
    if (outcome === undefined) return [];
    const [operator, ...operands] = Array.isArray(formula) ? formula : [];
    if (operator === "not") return blamed(operands[0], value);
    if (operator !== "and" && operator !== "or") return named(formula).filter((it) => value(it) !== undefined);
    return [...new Set(operands.filter((it) => value(it) === outcome).flatMap((it) => blamed(it, value)))];
  }

  const partsThat = (endings, given, fits) =>
    endings.parts
      .map((_, index) => BigInt(index + 1))
      .filter((part) => fits(judge(endings, new Map([...given, ["part", part]])).outcome));

  // Why a victory line decided. `ended` lists the `ends` lines that cut the game short, and `missed`
  // lists the lines that failed before a default result, each with the facts that it failed on.
  function reasons(endings, given, decider) {
    const known = new Map(given);
    const hasParts = endings.parts.length > 1;
    if (hasParts && !known.has("part")) {
      const parts = partsThat(endings, given, (outcome) => outcome === "over");
      if (parts.length === 1) known.set("part", parts[0]);
    }
    const value = partialEvaluator(endings, known);
    const holding = (list) => endings[list].flatMap((test, index) => (value(test) ? [[list, index]] : []));
    const last = endings.parts[hasParts ? Number(known.get("part")) - 1 : 0]?.turns;
    const atOnce = holding("ends_at_once");
    const ended = atOnce.length || (!endings.is_open_ended && known.get("turn") >= last) ? atOnce : holding("ends_early");
    const isDefault = endings.victory[decider].condition === null;
    const missed = endings.victory.flatMap(({ condition }, line) =>
      isDefault && condition !== null ? [{ line, facts: blamed(condition, value).map((it) => [it, value(it)]) }] : [],
    );
    return { ended, missed };
  }

  // The parts in which these answers would be possible.
  const partsThatFit = (endings, given) => partsThat(endings, given, (outcome) => outcome !== "impossible");

  return { judge, reasons, partsThatFit };
})();
