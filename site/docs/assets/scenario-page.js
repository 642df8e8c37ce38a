// The print button.
"use strict";

document.addEventListener("click", ({ target }) => {
  if (target.closest(".hon-print")) window.print();
});
