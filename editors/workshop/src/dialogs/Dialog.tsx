import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { dialog } from "../frame/layout";
import { Words } from "../frame/Words";
import { explained } from "../python/client";

export const closeDialog = () => (dialog.value = null);

export function Dialog({ title, children }: { title: string; children: ComponentChildren }) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const shown = element.current;
    shown?.showModal();
    // Closing it, and not just removing it, gives the focus back.
    return () => shown?.close();
  }, []);
  return (
    <dialog ref={element} aria-labelledby="dialog-title" onCancel={closeDialog}>
      <header>
        <h2 id="dialog-title">{title}</h2>
        <button class="icon" aria-label="Close" onClick={closeDialog}>
          ×
        </button>
      </header>
      <div class="dialog-body" tabIndex={0}>
        {children}
      </div>
    </dialog>
  );
}

export function Failure({ message }: { message: string }) {
  return (
    <p class="failure" role="alert">
      <Words text={message} />
    </p>
  );
}

/** Shows the result of some work, which starts when this is first drawn. */
export function Awaited<T>(props: {
  work: () => Promise<T>;
  waiting?: ComponentChildren;
  explain?: (error: unknown) => string;
  children: (result: T) => ComponentChildren;
}) {
  const { work, waiting, explain = explained, children } = props;
  const [outcome, setOutcome] = useState<{ result: T } | { message: string }>();
  useEffect(() => {
    work().then(
      (result) => setOutcome({ result }),
      (error: unknown) => setOutcome({ message: explain(error) }),
    );
  }, []);
  if (!outcome) return <div role="status">{waiting}</div>;
  return "result" in outcome ? <>{children(outcome.result)}</> : <Failure message={outcome.message} />;
}
