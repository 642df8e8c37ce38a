// Brings the page up to date after each save, and shows the mistakes of the last save.
(() => {
  const first = JSON.parse(document.currentScript.dataset.status);
  const host = document.createElement("div");
  host.id = "hon-preview";
  const root = host.attachShadow({ mode: "open" });
  root.innerHTML = `
    <style>
      details { position: fixed; z-index: 1000; left: 12px; bottom: 12px; max-width: calc(100vw - 24px);
        box-sizing: border-box; border-radius: 8px; overflow: hidden; background: #1f2329; color: #f2f2f2;
        font: 15px/1.4 system-ui, sans-serif; box-shadow: 0 4px 24px #0008; }
      details[open] { width: 1000px; }
      summary { padding: 10px 16px; font-weight: 600; cursor: pointer; background: #39414d; }
      .warned summary { background: #7a5200; }
      .failed summary { background: #a92222; }
      .bare summary { list-style: none; cursor: default; }
      div { max-height: 55vh; overflow: auto; }
      pre { margin: 14px 16px; font: 14px/1.45 ui-monospace, Consolas, monospace; }
      b { display: block; white-space: pre-wrap; }
      @media print { details { display: none; } }
    </style>
    <details hidden><summary aria-live="polite"></summary><div tabindex="0"></div></details>`;
  document.body.append(host);
  const [box, heading, list] = ["details", "summary", "div"].map((tag) => root.querySelector(tag));

  function reportOf(text) {
    const [pre, title] = [document.createElement("pre"), document.createElement("b")];
    const [line, ...rest] = text.split("\n");
    title.textContent = line;
    pre.append(title, rest.join("\n"));
    return pre;
  }

  let shown = "";
  function show(status) {
    if (shown === (shown = JSON.stringify(status))) return;
    heading.textContent = [status.summary, status.building ? "Building the rest of the site…" : ""].join(" ").trim();
    const { reports } = status;
    list.replaceChildren(...reports.map(reportOf));
    box.className = !reports.length ? "bare" : status.failed ? "failed" : "warned";
    box.open = status.failed && reports.length > 0;
    box.hidden = !heading.textContent;
  }

  // The sheet on a page of the site, which stands between two comments.
  function sheetOn(page) {
    const comments = page.createTreeWalker(page.body, NodeFilter.SHOW_COMMENT);
    const range = page.createRange();
    while (comments.nextNode()) {
      const comment = comments.currentNode;
      if (comment.data === " hon-sheet ") range.setStartAfter(comment);
      if (comment.data === " /hon-sheet ") return range.setEndBefore(comment), range;
    }
    return null;
  }

  // A reload takes longer than the check did, so the new sheet is put straight into the page.
  async function swapSheet() {
    const old = sheetOn(document);
    const response = old && (await fetch(location.pathname));
    if (!old || response.redirected) return false;
    const latest = sheetOn(new DOMParser().parseFromString(await response.text(), "text/html"));
    if (!latest) return false;
    old.deleteContents();
    old.insertNode(latest.extractContents());
    return true;
  }

  let [edition, isSwapped] = [first.edition, false];
  async function follow() {
    try {
      const status = await (await fetch(`/_hon/status${location.pathname}`)).json();
      if (status.edition !== edition) {
        [edition, isSwapped] = [status.edition, status.building && (await swapSheet())];
        if (!isSwapped) return location.reload();
      }
      // One reload, once the site is built, brings the rest of the page and starts its scripts.
      if (isSwapped && !status.building) return location.reload();
      show(status);
    } catch {
      show({ summary: "hon serve has stopped, so this page is not kept up to date.", reports: [] });
    }
    setTimeout(follow, document.hidden ? 500 : 50);
  }

  show(first);
  follow();
})();
