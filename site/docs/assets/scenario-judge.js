// Who won, from a scenario's endings (see docs/export.md) and the facts as a turn ends.
// It follows `judge` in runtime/facts.py. Numbers are BigInts, since products outgrow a float.
"use strict";

const honJudge = (() => {
  const TIERS = ["minor", null, "major", "total"];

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
    if (range && (value < range[0] || value > range[1])) {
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
    const part = known.get("part") ?? 1n;
    const hasParts = endings.parts.length > 1;
    if (hasParts) checkRange("part", part, [1, endings.parts.length]);
    const [current, next] = endings.parts.slice(hasParts ? Number(part) - 1 : 0);
    checkRange("turn", known.get("turn"), [1, current.turns]);
    for (const { name, range } of endings.facts) {
      if (known.has(name)) checkRange(name, known.get(name), range);
    }

    const value = evaluator(endings, known);
    const assumption = endings.assumptions.findIndex((each) => !value(each));
    if (assumption >= 0) throw new Impossible({ reason: "assumption", assumption });
    for (const fact of endings.facts) value(fact.name);

    if (!endings.ends_at_once.some(value)) {
      if (next && value(next.begins_if)) return { outcome: "goes on", nextPart: part + 1n };
      const isLast = known.get("turn") >= current.turns;
      if (!isLast && !endings.ends_early.some(value)) return { outcome: "goes on" };
    }
    return result(endings.victory, value);
  }

  // `given` maps `turn`, `part` and every fact with no formula to a BigInt or a boolean.
  return (endings, given) => {
    const known = new Map(given);
    try {
      return { ...verdict(endings, known), known };
    } catch (error) {
      if (error instanceof Impossible) return { outcome: "impossible", ...error.why, known };
      throw error;
    }
  };
})();
