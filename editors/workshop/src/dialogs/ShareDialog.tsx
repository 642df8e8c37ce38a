import { useState } from "preact/hooks";
import { reading } from "../pack/checking";
import { packed } from "../pack/links";
import { pack } from "../pack/open";
import { Awaited, Dialog } from "./Dialog";

/** Many chat programs take no more than this. */
const SHORT_ENOUGH = 2000;

async function link(): Promise<string> {
  const fragment = await packed({ files: pack.peek().files, scenario: reading.peek()?.place ?? null });
  return new URL(`#pack=${fragment}`, location.href).href;
}

function Link({ address }: { address: string }) {
  const [said, say] = useState("");
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(address);
    say("Copied.");
  }
  return (
    <>
      <div class="row">
        <input
          class="wide"
          type="text"
          readOnly
          aria-label="Link"
          value={address}
          onFocus={(it) => it.currentTarget.select()}
        />
        <button
          class="primary"
          onClick={() => void copy().catch(() => say("Select the link, and copy it yourself."))}
        >
          Copy the link
        </button>
        <span role="status">{said}</span>
      </div>
      {address.length > SHORT_ENOUGH && (
        <p class="about">
          It is {address.length.toLocaleString("en")} characters long, and some chat programs cut such links
          short. Send it by e-mail, or send the download.
        </p>
      )}
    </>
  );
}

export function ShareDialog() {
  return (
    <Dialog title="Share this pack">
      <p>
        The whole pack is in the link itself, as it is now, and is sent to no server. Whoever opens it can
        read the sheet, ask who won, and change a copy of their own.
      </p>
      <Awaited work={link} explain={(error) => (error as Error).message}>
        {(address) => <Link address={address} />}
      </Awaited>
    </Dialog>
  );
}
