// Drop-downs and tag fields that a script draws around a native field, or in its place.

/** Whether an element is an input that drops a list down. @param {Element} el */
const isListField = (el) => el instanceof HTMLInputElement && (el.role === "combobox" || el.ariaHasPopup === "listbox");

/** What aria-expanded would be, for a field that names its list and does not say whether that shows. @param {Element} el */
function listShows(el) {
  if (el.role || !isListField(el)) return null;
  const root = /** @type {Document | ShadowRoot} */ (el.getRootNode());
  return String(root.getElementById(el.getAttribute("aria-controls") ?? "")?.checkVisibility() ?? false);
}

/** Whether a native field only keeps the value of a drawn one, which would not hear of a change to it. @param {Element | null} el */
function isReplaced(el) {
  if (el instanceof HTMLInputElement)
    return el.tabIndex < 0 && el.type === "text" && isBanished(el.getBoundingClientRect());
  if (!(el instanceof HTMLSelectElement) || el.tabIndex >= 0) return false;
  if (el.parentElement?.closest("[role=combobox], [role=listbox]")) return true;
  const isTiny = el.getBoundingClientRect().height <= 2;
  return isTiny && (el.nextElementSibling?.matches("[role=combobox], :has([role=combobox])") ?? false);
}

/** The native field that a drawn one replaces, and whose label is its own. @param {Element} el */
function fieldBehind(el) {
  const inner = el.querySelector("select");
  if (isReplaced(inner)) return inner;
  if (el.parentElement?.closest("[role=combobox]")) return null;
  for (let up = /** @type {Element | null} */ (el), n = 0; up && n < 3; up = up.parentElement, n++) {
    const [before, after] = [up.previousElementSibling, up.nextElementSibling];
    if (before instanceof HTMLSelectElement && isReplaced(before)) return before;
    if (after instanceof HTMLInputElement && isReplaced(after) && el.matches("[contenteditable]")) return after;
  }
  return null;
}

/** The framed box of a drop-down whose field is only one of its parts, beside its placeholder and its tags. @param {Element} el */
function frameOf(el) {
  if (!isListField(el)) return null;
  const outer = el.parentElement?.closest("[role=combobox]");
  if (outer) return outer;
  for (let up = drawnParent(el), n = 0; up && n < 4; up = drawnParent(up), n++) {
    if (up.querySelectorAll("input:not([aria-hidden]), label").length > 1) return null;
    const style = getComputedStyle(up);
    if (style.borderBottomWidth !== "0px" || style.boxShadow !== "none") return up;
  }
  return null;
}

/** Whether a hit is on a drop-down's own placeholder or tags, and on no button of theirs. @param {Element | null} hit @param {Element} el */
function isOnFrame(hit, el) {
  const frame = frameOf(el);
  if (!frame || !drawnWithin(hit, frame)) return false;
  for (let up = hit; up && up !== frame; up = drawnParent(up)) {
    if (up.matches(`${NATIVE_CONTROLS}, [role=option], [role=img], svg`)) return false;
  }
  return true;
}

/** Whether a drop-down's frame shows a text as its choice, or as one of its tags. @param {number} id @param {string} text */
function showsChoice(id, text) {
  const frame = frameOf(elementOf(id));
  if (!frame) return false;
  // Its open list may be a part of it too, but hangs outside.
  const isInside = (/** @type {Element} */ part) => {
    const seen = overlap(part.getBoundingClientRect(), frame.getBoundingClientRect());
    return (
      seen.bottom - seen.top > 6 && seen.right - seen.left > 2 && part.checkVisibility({ visibilityProperty: true })
    );
  };
  const parts = frame.querySelectorAll(
    ":not(label, legend, legend *, ul *, [role=listbox] *, [aria-hidden=true], [aria-live] *)",
  );
  return [...parts].some((part) => !part.firstElementChild && tidy(part.textContent) === text && isInside(part));
}
