// A small form for something that is not in the text yet.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Choice, Field, Options } from "./controls";

export interface Answers {
  text: (name: string) => string;
  /** A blank field, and the choice whose value is empty, give null. */
  choice: (name: string) => string | null;
  number: (name: string) => number | null;
}

interface FormProps {
  label: string;
  /** Resolves to whether the thing was added. */
  submit: (answers: Answers) => Promise<boolean>;
  children: ComponentChildren;
  verb?: string;
}

export function AddForm({ label, submit, children, verb = "Add", close }: FormProps & { close: () => void }) {
  const form = useRef<HTMLFormElement>(null);
  const [isBusy, setBusy] = useState(false);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    form.current?.querySelector<HTMLElement>("input, select, textarea")?.focus();
    form.current?.scrollIntoView({ block: "nearest" });
    return () => {
      if (form.current?.contains(document.activeElement)) opener?.focus({ preventScroll: true });
    };
  }, []);

  async function send(data: FormData): Promise<void> {
    const text = (name: string) => (data.get(name) as string | null) ?? "";
    setBusy(true);
    const isDone = await submit({
      text,
      choice: (name) => text(name) || null,
      number: (name) => (text(name) ? Number(text(name)) : null),
    });
    setBusy(false);
    // If this form has gone, the author may have opened another in its place.
    if (isDone && form.current) close();
  }

  return (
    <form
      class="adding"
      aria-label={label}
      ref={form}
      onKeyDown={({ key }) => key === "Escape" && close()}
      onSubmit={(event) => {
        event.preventDefault();
        if (!isBusy) void send(new FormData(event.currentTarget));
      }}
    >
      {children}
      <div class="buttons">
        <button class="primary" aria-disabled={isBusy}>
          {verb}
        </button>
        <button type="button" class="quiet" onClick={close}>
          Cancel
        </button>
      </div>
    </form>
  );
}

/** A row of buttons, each of which opens its form below. */
export function Adders({
  forms,
  children,
}: {
  forms: (FormProps & { button: string })[];
  children?: ComponentChildren;
}) {
  const [open, setOpen] = useState("");
  const chosen = forms.find((it) => it.label === open);
  return (
    <>
      <div class="buttons">
        {forms.map(({ label, button }) => (
          <button
            key={label}
            class="add"
            aria-label={label}
            aria-expanded={open === label}
            onClick={() => setOpen(open === label ? "" : label)}
          >
            {button}
          </button>
        ))}
        {children}
      </div>
      {chosen && <AddForm key={open} {...chosen} close={() => setOpen("")} />}
    </>
  );
}

interface Question {
  name: string;
  label: string;
}

export function AskText({
  name,
  label,
  ...more
}: Question & { placeholder?: string; list?: string; defaultValue?: string }) {
  return (
    <Field label={label} class="wide">
      <input type="text" name={name} required autocomplete="off" {...more} />
    </Field>
  );
}

export function AskNumber(props: Question & { min?: number; placeholder?: string; initial?: number }) {
  const { name, label, min, placeholder, initial } = props;
  return (
    <Field label={label} class="number">
      <input
        type="number"
        {...{ name, min, placeholder }}
        defaultValue={String(initial ?? "")}
        required={placeholder === undefined}
      />
    </Field>
  );
}

export function AskChoice({ name, label, choices }: Question & { choices: readonly Choice[] }) {
  return (
    <Field label={label}>
      <select name={name}>
        <Options choices={choices} />
      </select>
    </Field>
  );
}
