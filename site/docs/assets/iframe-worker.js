// Browsers refuse to start a Worker from file://, so the theme's search starts in a hidden frame.
// The theme looks for this file's name, and fetches its own version from another host without it.
// Material's search always starts there, since search.js answers in its place and borrows its lunr.
if (location.protocol === "file:" || document.querySelector("meta[name=generator][content*=mkdocs-material]")) {
  class SearchWorker extends EventTarget {
    #started;
    #search;

    constructor(url) {
      super();
      const frame = document.createElement("iframe");
      frame.hidden = true;
      frame.srcdoc = "<!doctype html>";
      this.addEventListener("message", (event) => this.onmessage?.(event));
      this.#started = new Promise((resolve) => {
        frame.onload = () => {
          const inner = frame.contentWindow;
          inner.postMessage = (data) => this.#reply(data);
          const script = inner.document.createElement("script");
          script.src = new URL(url, location.href);
          script.onload = () => resolve(inner);
          inner.document.head.append(script);
        };
      });
      // A frame shares the page's thread, so indexing waits until somebody wants to search.
      const start = () => frame.isConnected || document.body.append(frame);
      const isSearch = (element) => element !== document.body && !element.closest(".md-container, a");
      const listen = () => {
        document.addEventListener("focusin", (event) => isSearch(event.target) && start());
        document.querySelector("#__search")?.addEventListener("change", start);
        if (location.search || isSearch(document.activeElement ?? document.body)) start();
      };
      // The search-*.js files are loaded after the theme's script.
      if (document.readyState === "loading") addEventListener("DOMContentLoaded", listen);
      else listen();
    }

    async postMessage(message) {
      const inner = await this.#started;
      // Zensical has an engine of its own, and no lunr.
      if (!inner.lunr) return inner.dispatchEvent(new MessageEvent("message", { data: message }));
      const [SETUP, READY, QUERY, RESULT] = [0, 1, 2, 3];
      if (message.type === SETUP) {
        this.#search = honSearch(inner.lunr, message.data.docs);
        this.#reply({ type: READY });
      } else if (message.type === QUERY) {
        this.#reply({ type: RESULT, data: { items: this.#search(message.data) } });
      }
    }

    terminate() {
      this.#started.then((inner) => inner.frameElement?.remove());
    }

    #reply(data) {
      this.dispatchEvent(new MessageEvent("message", { data }));
    }
  }

  window.Worker = new Proxy(Worker, {
    construct: (Real, [url, options]) =>
      String(url).includes("/workers/search") ? new SearchWorker(url) : new Real(url, options),
  });
}
