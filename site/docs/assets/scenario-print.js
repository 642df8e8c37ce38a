// Opens a sheet's folds for printing, in browsers whose style sheets cannot.
"use strict";

addEventListener("beforeprint", () => {
  for (const fold of document.querySelectorAll(".hon-sheet .hon-steps:not([open])")) {
    fold.open = true;
    addEventListener("afterprint", () => (fold.open = false), { once: true });
  }
});
