import { capitalised } from "../frame/Words";
import { startNew } from "../pack/navigation";
import { fetchStarts, type Start } from "../python/baked";
import { Awaited, closeDialog, Dialog } from "./Dialog";

function Group({ title, starts }: { title: string; starts: Start[] }) {
  return (
    <section>
      <h3>{title}</h3>
      <div class="gallery">
        {starts.map(({ title, about, files }) => (
          <button
            key={title}
            onClick={() => {
              closeDialog();
              startNew(files);
            }}
          >
            <strong>{title}</strong> <span>{capitalised(about)}</span>
          </button>
        ))}
      </div>
    </section>
  );
}

export function StartDialog() {
  return (
    <Dialog title="Start a new scenario">
      <p class="about">Each starts a pack of its own. What you have now stays under My packs.</p>
      <Awaited
        work={fetchStarts}
        explain={() => "The list could not be fetched. Connect to the internet, and try again."}
      >
        {(starts) =>
          [...new Set(starts.map((it) => it.group))].map((group) => (
            <Group key={group} title={group} starts={starts.filter((it) => it.group === group)} />
          ))
        }
      </Awaited>
    </Dialog>
  );
}
