// The fields of the helpers. Each shows what the text says, except while it is being changed.

import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { goTo } from "../frame/layout";
import { reading } from "../pack/checking";
import { edit, halfTypedFields } from "../pack/editing";
import type { Part, View } from "../python/view";

const PAUSE_IN_TYPING = 500;

export type Choice = readonly [value: string, text: string];
type Commit<T> = (value: T, manner: { group?: string; quietly?: boolean }) => Promise<unknown>;

interface Labelled {
  label: string;
  /** Whether the label is only for screen readers, since the row says what the field is. */
  bare?: boolean;
  class?: string;
}

export function Field({ label, bare, children, ...more }: Labelled & { children: ComponentChildren }) {
  return (
    <label class={`field ${more.class ?? ""}`}>
      <span class={bare ? "unseen" : ""}>{label}</span>
      {children}
    </label>
  );
}

/** What to show in a field, how to note a change to it, and how to put that in the text. */
function useDraft(value: string, commit: Commit<string>) {
  const [draft, setDraft] = useState<string | null>(null);
  const [sent, setSent] = useState<string | null>(null);
  const group = useRef(String(Math.random())).current;

  async function send(text: string, isFinal: boolean): Promise<void> {
    setSent(text);
    if (text !== value) await commit(text, { group, quietly: !isFinal });
    if (isFinal) setDraft((now) => (now === text ? null : now));
  }
  // Undo changes the text under a field that still has the focus.
  useEffect(() => setDraft((now) => (now === sent && !sameButForSpaces(value, now) ? null : now)), [value]);
  const isHalfTyped = draft !== null && draft !== sent && draft !== value;
  useLayoutEffect(() => {
    if (!isHalfTyped) return;
    halfTypedFields.value++;
    return () => {
      halfTypedFields.value--;
    };
  }, [isHalfTyped]);
  return { shown: draft ?? value, setDraft, send };
}

/** The text tidies what it is sent, but a space that has just been typed has to stay in the field. */
const sameButForSpaces = (value: string, draft: string | null) =>
  draft?.replace(/\s+/g, "") === value.replace(/\s+/g, "");

interface TextProps extends Labelled {
  value: string;
  commit: Commit<string>;
  /** Whether the text follows each pause in the typing. A name waits until it is finished. */
  live?: boolean;
  rows?: number;
  list?: string;
  placeholder?: string;
}

export function TextField({ value, commit, live, rows, list, placeholder, ...labelled }: TextProps) {
  const { shown, setDraft, send } = useDraft(value, commit);
  const latest = useRef(send);
  const timer = useRef(0);
  latest.current = send;
  useEffect(() => () => clearTimeout(timer.current), []);
  const shared = {
    value: shown,
    placeholder,
    onInput({ currentTarget: { value: text } }: { currentTarget: { value: string } }) {
      setDraft(text);
      clearTimeout(timer.current);
      if (live && text.trim())
        timer.current = window.setTimeout(() => void latest.current(text, false), PAUSE_IN_TYPING);
    },
    onChange({ currentTarget }: { currentTarget: { value: string } }) {
      clearTimeout(timer.current);
      void send(currentTarget.value, true);
    },
  };
  return (
    <Field {...labelled}>
      {rows ? <textarea rows={rows} {...shared} /> : <input type="text" list={list} {...shared} />}
    </Field>
  );
}

interface NumberProps extends Labelled {
  value: number | null;
  commit: Commit<number | null>;
  min?: number;
  step?: number;
  /** With a placeholder, the field may be left blank. */
  placeholder?: string;
}

export function NumberField({ value, commit, min, step, placeholder, ...labelled }: NumberProps) {
  const { shown, setDraft, send } = useDraft(String(value ?? ""), (text, manner) =>
    commit(text ? Number(text) : null, manner),
  );
  return (
    <Field {...labelled} class={`number ${labelled.class ?? ""}`}>
      <input
        type="number"
        value={shown}
        {...{ min, step, placeholder }}
        required={placeholder === undefined}
        onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        onChange={({ currentTarget }) => {
          if (currentTarget.reportValidity()) void send(currentTarget.value, true);
          else setDraft(null);
        }}
      />
    </Field>
  );
}

export function Options({ choices }: { choices: readonly Choice[] }) {
  return (
    <>
      {choices.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </>
  );
}

interface SelectProps extends Labelled {
  value: string | null;
  choices: readonly Choice[];
  /** The choice whose value is empty is passed on as null. */
  commit: Commit<string | null>;
}

export function Select({ value, choices, commit, ...labelled }: SelectProps) {
  const { shown, setDraft, send } = useDraft(value ?? "", (text, manner) => commit(text || null, manner));
  const isListed = choices.some(([each]) => each === shown);
  return (
    <Field {...labelled}>
      <select
        value={shown}
        onChange={({ currentTarget }) => {
          setDraft(currentTarget.value);
          void send(currentTarget.value, true);
        }}
      >
        <Options choices={isListed ? choices : [...choices, [shown, shown]]} />
      </select>
    </Field>
  );
}

export const sideChoices = (view: View, nobody?: string): Choice[] => [
  ...(nobody ? [["", nobody] as const] : []),
  ...view.sides.map(({ word, name }) => [word, name] as const),
];

/** The class that gives a side the colour that it has on the sheet. */
export function sideClass(view: View, side: string | null): string {
  const index = view.sides.findIndex((it) => it.word === side);
  return `hon-side-${index < 0 ? 0 : (index % 4) + 1}`;
}

export function Remove({ what, part }: { what: string; part: Part }) {
  async function remove(button: HTMLElement): Promise<void> {
    const section = button.closest("section");
    await edit("remove", part.id);
    requestAnimationFrame(
      () => document.activeElement === document.body && section?.focus({ preventScroll: true }),
    );
  }
  return (
    <button
      class="icon"
      aria-label={`Remove ${what}`}
      title="Remove"
      onClick={(it) => void remove(it.currentTarget)}
    >
      ×
    </button>
  );
}

export function InTheText({ part }: { part: Part }) {
  return (
    <button class="quiet" onClick={() => goTo(reading.peek()?.place?.file ?? "", { line: part.line })}>
      Change it in the text
    </button>
  );
}

export function Section({
  title,
  about,
  children,
}: {
  title: string;
  about?: string;
  children: ComponentChildren;
}) {
  return (
    <section class="part" tabIndex={-1}>
      <h2>{title}</h2>
      {about && <p class="about">{about}</p>}
      {children}
    </section>
  );
}
