// Mends what the theme leaves hard to use with a screen reader or a keyboard.
addEventListener("load", () => {
  document.querySelector(".md-search")?.setAttribute("aria-label", "Search");
  for (const nav of document.querySelectorAll("nav[aria-expanded]")) nav.removeAttribute("aria-expanded");
  for (const table of document.querySelectorAll(".md-typeset__scrollwrap")) table.tabIndex = 0;
});

// On a narrow screen the menu is behind a label, which a keyboard could not otherwise reach.
addEventListener("DOMContentLoaded", () => {
  const [drawer, button] = ["#__drawer", ".md-header [for=__drawer]"].map((it) => document.querySelector(it));
  if (!drawer || !button) return;
  const announce = () => button.setAttribute("aria-expanded", drawer.checked);
  button.tabIndex = 0;
  button.setAttribute("role", "button");
  button.setAttribute("aria-label", "Menu");
  announce();
  // The title of an inner list leads back to the outer one.
  for (const title of document.querySelectorAll(".md-nav--primary .md-nav > .md-nav__title")) title.tabIndex = 0;
  drawer.addEventListener("change", announce);
  button.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    // The theme would take Enter for a second click.
    event.stopPropagation();
    event.preventDefault();
    drawer.click();
    const links = document.querySelectorAll(".md-sidebar--primary :is(a, [tabindex='0'])");
    if (drawer.checked) [...links].find((link) => link.checkVisibility({ visibilityProperty: true }))?.focus();
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !drawer.checked) return;
    drawer.click();
    button.focus();
  });
});
