import type { ComponentChildren } from "preact";
import { Words } from "../frame/Words";
import type { Located, Problem } from "../python/requests";

type Visit = (place: Located) => void;

const HEADLINES: Record<string, string> = {
  "victory-gap": "The game can end with no result",
  "victory-conflict": "The game can end with two results at once",
};

export function Excerpt({ place, visit, remark }: { place: Located; visit?: Visit; remark?: string }) {
  const [before, marked, after] = place.excerpt;
  const where = `${place.file}, line ${place.line}`;
  const contents = (
    <>
      <span class="line-number" title={where}>
        {place.line}
      </span>
      <code>
        {before}
        <mark>{marked}</mark>
        {after}
      </code>
      {remark && (
        <small>
          <Words text={remark} />
        </small>
      )}
    </>
  );
  return visit ? (
    <button class="excerpt" title={`Go to ${where}`} onClick={() => visit(place)}>
      {contents}
    </button>
  ) : (
    <div class="excerpt">{contents}</div>
  );
}

export function ProblemCard(props: { problem: Problem; visit?: Visit; children?: ComponentChildren }) {
  const { problem, visit, children } = props;
  return (
    <li class={`problem ${problem.severity}`}>
      {problem.code in HEADLINES && <strong>{HEADLINES[problem.code]}</strong>}
      <p class="message">
        <Words text={problem.message} />
      </p>
      {children}
      {problem.excerpt.join("") && <Excerpt place={problem} visit={visit} />}
      {problem.notes.map((note, index) => (
        <Excerpt key={index} place={note} visit={visit} remark={note.message} />
      ))}
      <p class="help">
        <Words text={problem.help} />{" "}
        <small>
          {problem.file} · {problem.severity} {problem.code}
        </small>
      </p>
    </li>
  );
}
