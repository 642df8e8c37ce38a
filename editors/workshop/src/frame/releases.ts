// Installs the service worker that keeps the workshop offline, and moves to a new release when asked.

import { signal, effect } from "@preact/signals";
import { checker } from "../python/client";
import { isAtRisk } from "../storage/saving";

export const worksOffline = signal(false);
export const newRelease = signal<ServiceWorker | null>(null);

async function register(): Promise<void> {
  const registration = await navigator.serviceWorker.register("offline.js");
  const look = () => (newRelease.value = registration.active && registration.waiting);
  const watch = () => registration.installing?.addEventListener("statechange", look);
  registration.addEventListener("updatefound", watch);
  watch();
  look();
}

export function keepOffline(): void {
  if (!("serviceWorker" in navigator)) return;
  worksOffline.value = navigator.serviceWorker.controller !== null;
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    // The files of the release that this page came from are gone now.
    if (worksOffline.peek()) {
      isAtRisk.subscribe((wouldLoseWork) => {
        if (!wouldLoseWork) location.reload();
      });
    }
    worksOffline.value = true;
  });
  // It waits for Python, so that nothing is fetched twice. Without it, only working offline is lost.
  const dispose = effect(() => {
    if (checker.state.value !== "ready") return;
    queueMicrotask(() => dispose());
    register().catch(() => undefined);
  });
}
