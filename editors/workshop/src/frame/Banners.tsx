// What the author must know at once.

import { downloadPack } from "../pack/downloading";
import { failure, keep } from "../storage/saving";
import { newRelease } from "./releases";

const CAUSES = {
  full: "This browser's storage is full. Delete a pack under My packs, or free some space on this device.",
  refused:
    "This browser does not let the workshop store anything. A private window or a privacy setting can do that.",
  newer: "Your packs were stored by a newer workshop than this page. Close its other tabs, and reload.",
};

export function Banners() {
  const [cause, release] = [failure.value, newRelease.value];
  return (
    <div class="banners" role="alert">
      {cause && (
        <p class="banner banner-alarm">
          <span>
            <strong>Your changes are not being saved.</strong> {CAUSES[cause]}
          </span>
          <button onClick={downloadPack}>Download now</button>
          <button onClick={() => keep()}>Try to save again</button>
        </p>
      )}
      {release && (
        <p class="banner">
          <span>A new release of the workshop is ready. Your packs will stay as they are.</span>
          <button onClick={() => release.postMessage(null)}>Reload with it</button>
        </p>
      )}
    </div>
  );
}
