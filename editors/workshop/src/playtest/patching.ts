// A report is drawn again after each game. Changing it in place keeps the focus, and a click under way.

export function patch(element: Element, html: string): void {
  const parsed = document.createElement("template");
  parsed.innerHTML = html;
  patchChildren(element, parsed.content);
}

function patchChildren(old: Node, fresh: Node): void {
  const [before, after] = [[...old.childNodes], [...fresh.childNodes]];
  for (const spare of before.slice(after.length)) spare.remove();
  after.forEach((wanted, index) => {
    const there = before[index];
    if (!there) old.appendChild(wanted);
    else if (there.isEqualNode(wanted)) return;
    else if (there instanceof Element && wanted instanceof Element && there.tagName === wanted.tagName)
      patchElement(there, wanted);
    else there.replaceWith(wanted);
  });
}

function patchElement(old: Element, fresh: Element): void {
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  patchChildren(old, fresh);
}
