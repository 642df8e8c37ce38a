// Browsers refuse to start a Worker from file://, so there the search runs in a hidden frame.
// The theme looks for this file's name, and fetches its own version from another host without it.
if (location.protocol === "file:") {
  window.Worker = class extends EventTarget {
    #started;

    constructor(url) {
      super();
      this.addEventListener("message", (event) => this.onmessage?.(event));
      const frame = document.createElement("iframe");
      frame.hidden = true;
      frame.srcdoc = "<!doctype html>";
      this.#started = new Promise((resolve) => {
        frame.onload = () => {
          const inner = frame.contentWindow;
          inner.postMessage = (data) => this.dispatchEvent(new MessageEvent("message", { data }));
          const script = inner.document.createElement("script");
          script.src = new URL(url, location.href);
          script.onload = () => resolve(inner);
          inner.document.head.append(script);
        };
      });
      // A frame shares the page's thread, so indexing waits until somebody wants to search.
      const start = () => frame.isConnected || document.body.append(frame);
      const isSearch = (element) => element !== document.body && !element.closest(".md-container, a");
      document.addEventListener("focusin", (event) => isSearch(event.target) && start());
      document.querySelector("#__search")?.addEventListener("change", start);
      if (location.search || isSearch(document.activeElement ?? document.body)) start();
    }

    postMessage(data) {
      this.#started.then((inner) => inner.dispatchEvent(new MessageEvent("message", { data })));
    }

    terminate() {
      this.#started.then((inner) => inner.frameElement?.remove());
    }
  };
}
