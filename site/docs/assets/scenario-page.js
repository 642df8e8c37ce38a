// The print button.
"use strict";

for (const button of document.querySelectorAll(".hon-print")) {
  button.addEventListener("click", () => window.print());
}
