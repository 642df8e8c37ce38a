// Ticks on the set-up checklist, which this browser keeps for each scenario.
"use strict";

function honTickChecklist() {
  const list = document.querySelector(".hon-checklist");
  if (!list) return;
  const store = `hon-ticks:${list.dataset.sheet}`;
  const clear = document.querySelector(".hon-untick");

  // An item is known by its words, so that a tick never moves when the checklist is edited.
  const boxes = new Map();
  for (const item of list.children) {
    let key = item.textContent.replace(/\s+/g, " ").trim();
    while (boxes.has(key)) key += "\n";
    boxes.set(key, item.querySelector("input"));
  }

  // A browser may refuse storage, and the ticks then last as long as the page.
  function ifAllowed(use) {
    try {
      use(localStorage);
    } catch {}
  }

  const ticked = () => [...boxes].filter(([, box]) => box.checked).map(([key]) => key);

  function save() {
    const keys = ticked();
    clear.hidden = !keys.length;
    ifAllowed((storage) => (keys.length ? storage.setItem(store, JSON.stringify(keys)) : storage.removeItem(store)));
  }

  ifAllowed((storage) => {
    const keys = new Set(JSON.parse(storage.getItem(store)));
    for (const [key, box] of boxes) box.checked = keys.has(key);
  });
  clear.hidden = !ticked().length;

  list.addEventListener("change", save);
  list.addEventListener("click", ({ target }) => {
    if (target.closest("a, input, details") || !getSelection().isCollapsed) return;
    target.closest(".hon-checklist > li")?.querySelector("input").click();
  });
  clear.addEventListener("click", () => {
    for (const box of boxes.values()) box.checked = false;
    list.querySelector("input").focus({ preventScroll: true });
    save();
  });
}

honTickChecklist();
document.addEventListener("hon-sheet", honTickChecklist);
