// Bounds the work on a long list by what is in view.

/** A list of more children than this is folded. */
const LONG_LIST = 300;
/** The children at each end are always kept: headers stand first, and dialogs last. */
const LIST_ENDS = 10;

/** Of each long list, the children that were in view lately, oldest first. @type {WeakMap<Element, Set<Element>>} */
const lately = new WeakMap();

/**
 * Returns the children of a long list that are in view. Those that were lately stay among them, so that one
 * which is missing from the next outline has left the page, and has not only scrolled away.
 * @param {Element} list @param {Box} clip @returns {Set<Node>}
 */
function nearChildren(list, clip) {
  const kept = lately.get(list) ?? new Set();
  lately.set(list, kept);
  const all = list.children;
  const near = [];
  for (let i = 0; i < LIST_ENDS; i++) near.push(all[i], all[all.length - 1 - i]);
  near.push(...inView(all, clip));
  let focused = document.activeElement;
  while (focused && focused.parentElement !== list) focused = focused.parentElement;
  near.push(focused);
  for (const child of near) {
    if (!child) continue;
    kept.delete(child);
    kept.add(child);
  }
  for (const child of kept) {
    if (child.parentElement !== list || kept.size > near.length + LONG_LIST) kept.delete(child);
  }
  /** @type {Set<Node>} */
  const nodes = new Set();
  for (let child = list.firstElementChild; child; child = child.nextElementSibling) {
    if (!kept.has(child)) continue;
    if (child.previousSibling instanceof Text) nodes.add(child.previousSibling);
    nodes.add(child);
    if (child.nextSibling instanceof Text) nodes.add(child.nextSibling);
  }
  return nodes;
}

/** @param {HTMLCollection} all @param {Box} clip */
function inView(all, clip) {
  // In a very long list that runs straight down, a sample says where to look.
  const stride = 100;
  let [from, to] = [0, all.length];
  if (all.length > 20 * stride) {
    const boxes = [];
    for (let i = 0; i < all.length; i += stride) boxes.push(/** @type {Element} */ (all[i]).getBoundingClientRect());
    if (boxes.every((box, i, others) => box.height > 0 && box.top >= (others[i - 1]?.bottom ?? -Infinity))) {
      from = Math.max(boxes.findLastIndex((box) => box.bottom <= clip.top) * stride, 0);
      const below = boxes.findIndex((box) => box.top >= clip.bottom);
      if (below >= 0) to = below * stride;
    }
  }
  const found = [];
  for (let i = from; i < to; i++) {
    const child = /** @type {Element} */ (all[i]);
    const box = child.getBoundingClientRect();
    // A child with no height of its own may hold something that is positioned, or is drawn in its stead.
    const hollow = box.height === 0 && child.firstElementChild !== null && getComputedStyle(child).display !== "none";
    if (hollow || !isEmpty(overlap(box, clip))) found.push(child);
  }
  return found;
}
