// Does to an element what a pointer cannot.

/** The Go side knows these two errors by their words. @param {number} id */
function nodeOf(id) {
  const node = nodes.get(id)?.deref();
  if (!node?.isConnected || idOf(node) !== id) throw new Error("cubicle: gone");
  return node;
}
const cannot = () => new Error("cubicle: cannot");

/** @param {number} id */
function elementOf(id) {
  const node = nodeOf(id);
  const el = node instanceof Element ? node : drawnParent(node);
  if (!el) throw cannot();
  return el;
}

/** Resolves once the page has been drawn twice, after which the browser routes clicks by its new layout. @returns {Promise<unknown>} */
const drawn = () =>
  new Promise((resolve) => {
    requestAnimationFrame(() => requestAnimationFrame(resolve));
    setTimeout(resolve, 200);
  });

/** @param {number} id @param {ScrollLogicalPosition} block */
function reveal(id, block) {
  surfaceOf(elementOf(id)).scrollIntoView({ block, inline: "center", behavior: "instant" });
  return drawn();
}

/** @param {number} dy */
function scrollPage(dy) {
  const before = scrollY;
  scrollBy({ top: dy, behavior: "instant" });
  // Many applications scroll a pane, and never the page.
  for (let el = elementAt(innerWidth / 2, innerHeight / 2); el && scrollY === before; el = drawnParent(el)) {
    const top = el.scrollTop;
    el.scrollBy({ top: dy, behavior: "instant" });
    if (el.scrollTop !== top) break;
  }
}

/** @param {Element} el */
function announce(el) {
  for (const type of ["input", "change"]) el.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}

/** The fields that have been seen to stand without the focus. An editor that opens in place may end with it. @type {WeakSet<Element>} */
const lasting = new WeakSet();

/** Leaves a field and comes back to it, since many take a text, or correct it, only then. @param {number} id */
async function commit(id) {
  const el = elementOf(id);
  if (!(el instanceof HTMLInputElement) || !el.matches(":focus")) return;
  if (!lasting.has(el) && labelsOf(el).length === 0 && !el.hasAttribute("aria-labelledby")) return;
  el.blur();
  await caughtUp();
  if (document.activeElement === document.body) el.focus();
}

/**
 * Sets a field at once. This world's setter is the browser's own, so React, which
 * wraps the page's, sees a change. It returns the reason if the field refuses.
 * @param {number} id @param {string} value
 */
function setValue(id, value) {
  const el = elementOf(id);
  if (!isTextControl(el) || isProxy(el)) throw cannot();
  const before = el.value;
  if (!el.matches(":focus")) lasting.add(el);
  el.focus();
  el.value = value;
  const numeric = el.type === "range" || el.type === "number";
  if (numeric ? Number(el.value) !== Number(value) : el.value === "" && value.trim() !== "") {
    el.value = before;
    const range =
      el instanceof HTMLInputElement && el.type === "range"
        ? `, from ${el.min || 0} to ${el.max || 100} in steps of ${el.step || 1}`
        : "";
    return `it takes a ${el.type}${range}`;
  }
  announce(el);
  return "";
}

/** The least and the greatest number that a control keeps, or null for an end that it does not state. @param {number} id */
function rangeEnds(id) {
  const el = elementOf(id);
  if (el instanceof HTMLInputElement && el.type === "range") return [Number(el.min || 0), Number(el.max || 100)];
  // One that shows another number than its own is set by the one that it shows.
  const showsOther = el.ariaValueText && Number(el.ariaValueText) !== Number(el.ariaValueNow);
  return [el.ariaValueMin, el.ariaValueMax].map((end) => (end && !showsOther ? Number(end) : null));
}

/** @param {number} id */
function choose(id) {
  const option = elementOf(id);
  const select = option.closest("select");
  if (!(option instanceof HTMLOptionElement) || !select || option.disabled) throw cannot();
  option.selected = true;
  announce(select);
}

/** @param {number} id */
function focusOn(id) {
  const el = keyTaker(elementOf(id));
  if (el instanceof HTMLElement || el instanceof SVGElement) el.focus();
  if (!el.matches(":focus-within") && document.activeElement !== el) throw cannot();
}

/** @param {number} id */
const textOf = (id) => currentValue(elementOf(id), roleOf(elementOf(id)));

/** Selects by CSS in the frame and in its open shadow roots. @param {string} css @param {ParentNode} root @returns {Element[]} */
function selectAll(css, root = document) {
  const inShadows = [...root.querySelectorAll("*")].flatMap((el) =>
    el.shadowRoot ? selectAll(css, el.shadowRoot) : [],
  );
  return [...root.querySelectorAll(css), ...inShadows];
}

/** @param {string} css @returns {Line[]} */
function select(css) {
  const outliner = new Outliner(viewport(), Infinity, false);
  for (const el of selectAll(css).slice(0, 200)) {
    const role = roleOf(el) || "text";
    const shown = el.checkVisibility({ visibilityProperty: true }) || faceOf(el) !== el;
    const place = { depth: 0, clip: viewport(), fixed: false, pointer: false, mute: false, shown, restyled: 0 };
    outliner.add(
      el,
      role,
      nameOf(el, role) || (CONTROLS.has(role) ? "" : tidy(contentOf(el))),
      currentValue(el, role),
      statesOf(el, role),
      shown ? faceOf(el).getBoundingClientRect() : new DOMRect(),
      place,
    );
  }
  return outliner.lines;
}

/** The file input that an element is, labels or holds. @param {number} id */
function fileInput(id) {
  const el = elementOf(id);
  return (
    [el, el.closest("label")?.control, el.querySelector("input[type=file]")].find(
      (c) => c instanceof HTMLInputElement && c.type === "file",
    ) ?? null
  );
}

/** @param {number} id */
function press(id) {
  const el = elementOf(id);
  if (!(el instanceof HTMLElement)) throw cannot();
  el.click();
}
