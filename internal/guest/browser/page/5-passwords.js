// Tells the agent what is entered as a password, so that it can keep that out of the requests that it shows.

/** @type {WeakMap<Element, number>} */
const passwordKeys = new WeakMap();

/** @param {number} id */
function conceal(id) {
  passwords.add(elementOf(id));
}

addEventListener(
  "input",
  (event) => {
    const field = event.composedPath()[0];
    if (!(field instanceof HTMLInputElement) || !isPassword(field)) return;
    if (!passwordKeys.has(field)) passwordKeys.set(field, Math.random());
    tell(`password ${passwordKeys.get(field)} ${field.value}`);
  },
  { capture: true, passive: true },
);
