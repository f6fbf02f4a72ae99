// Tells when a row shows another record. Virtual lists, and lists that are drawn by
// position, keep a row's nodes and put other words into them.

const ROWS = "tr, li, [role=row], [role=listitem], [role=option], [role=treeitem]";
const FIELDS = "input:read-write, select, textarea, [contenteditable], [role=combobox]";
/** How far above a node its row may be, and how many rows on each side it is compared with. */
const ROW_REACH = 8;
const NEIGHBOURS = 4;

/** A row's label is its first texts, as many as tell it from its neighbours. @typedef {{label: string[], text: string, serial: number, seen: number}} RowRecord */

/** @type {WeakMap<Element, RowRecord>} */
const records = new WeakMap();
/** The row of a node, and the record that the row showed when the node got its id. @type {WeakMap<Node, {row: Element, serial: number}>} */
const shownRecords = new WeakMap();
let lastRecord = 0;

/** @param {Element} el @param {Element | null} other */
function isAlike(el, other) {
  if (other?.localName !== el.localName || other.childElementCount !== el.childElementCount) return false;
  return (
    other.firstElementChild?.localName === el.firstElementChild?.localName && other.classList[0] === el.classList[0]
  );
}

/** Whether an element is one of three or more alike. @param {Element} el */
function standsInList(el) {
  const before = el.previousElementSibling;
  const after = el.nextElementSibling;
  if (before && isAlike(el, before)) return isAlike(el, after) || isAlike(el, before.previousElementSibling);
  return after !== null && isAlike(el, after) && isAlike(el, after.nextElementSibling);
}

/** Each row is its neighbours' neighbour, so its texts are kept until the page's own code can run again. @type {Map<Element, string[]>} */
const knownTexts = new Map();

/** @param {Element} row */
function textsOf(row) {
  if (knownTexts.size === 0) queueMicrotask(() => knownTexts.clear());
  const texts = knownTexts.get(row) ?? readTexts(row);
  knownTexts.set(row, texts);
  return texts;
}

/** The first texts of a row. What a field holds is left out, and so are the buttons if there is anything else. @param {Element} row */
function readTexts(row) {
  const texts = [];
  const buttons = [];
  const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node && texts.length < 8; node = walker.nextNode()) {
    const text = tidy(node.textContent).slice(0, 200);
    if (!/[\p{L}\p{N}]/u.test(text)) continue;
    const holder = node.parentElement?.closest(`button, [role=button], ${FIELDS}, [aria-live], style, script`);
    if (!holder || !row.contains(holder)) texts.push(text);
    else if (holder.matches("button, [role=button]")) buttons.push(text);
  }
  return texts.length > 0 || !row.matches(ROWS) ? texts : buttons.slice(0, 1);
}

/** The texts of the rows around one. @param {Element} row */
function neighboursOf(row) {
  const found = [];
  for (const side of /** @type {const} */ (["previousElementSibling", "nextElementSibling"])) {
    for (let other = row[side], n = 0; other && n < NEIGHBOURS; other = other[side], n++) found.push(textsOf(other));
  }
  return found.filter((texts) => texts.length > 0);
}

/**
 * A label ends at the first column with words in which all rows differ. A number alone may be
 * only a row's place. Among too few rows to tell, it ends at the longest text.
 * @param {string[]} texts @param {string[][]} neighbours
 */
function labelOf(texts, neighbours) {
  const rows = [texts, ...neighbours];
  const last =
    rows.length < 3
      ? texts.indexOf(texts.reduce((longest, text) => (text.length > longest.length ? text : longest), ""))
      : texts.findIndex((text, i) => /\p{L}/u.test(text) && new Set(rows.map((row) => row[i])).size === rows.length);
  return last < 0 ? texts : texts.slice(0, last + 1);
}

/** Whether only a count has changed in the row that was just pressed, as in "Apples: 2". @param {Element} row @param {string[]} label @param {string[]} texts */
function onlyCounted(row, label, texts) {
  const wording = (/** @type {string[]} */ parts) => parts.slice(0, label.length).join("|").replace(/\d+/g, "#");
  if (!drawnWithin(expected?.el ?? null, row) || wording(label) !== wording(texts)) return false;
  return neighboursOf(row).every((other) => wording(other) !== wording(label));
}

/** When each pane was last scrolled. @type {WeakMap<EventTarget, number>} */
const scrolledAt = new WeakMap();
addEventListener("scroll", ({ target }) => target && scrolledAt.set(target, performance.now()), true);

/** Whether what looks like a row is a form's field that is being filled in, and shows its value. @param {Element} row @param {RowRecord} known */
function isBeingFilled(row, known) {
  if (row.matches(ROWS) || !row.querySelector(`:focus:is(${FIELDS})`)) return false;
  for (let up = /** @type {Node | null} */ (row.parentNode); up; up = up.parentNode) {
    if ((scrolledAt.get(up) ?? 0) >= known.seen) return false;
  }
  return true;
}

/** A number that lasts for as long as a row shows the same record, or 0 if it shows none. @param {Element} row */
function recordOf(row) {
  const text = row.textContent ?? "";
  const known = records.get(row);
  const seen = performance.now();
  if (known?.text === text) {
    known.seen = seen;
    return known.serial;
  }
  const texts = textsOf(row);
  if (!known && texts.length === 0) return 0;
  if (known?.label.every((part, i) => part === texts[i])) {
    records.set(row, { ...known, text, seen });
    return known.serial;
  }
  const edited = known && (onlyCounted(row, known.label, texts) || isBeingFilled(row, known));
  const serial = edited ? known.serial : ++lastRecord;
  records.set(row, { label: texts.length > 0 ? labelOf(texts, neighboursOf(row)) : [""], text, serial, seen });
  return serial;
}

/** Whether an element with no role is a row: one of a list's, which is placed by a script or takes input. @param {Element} el */
function looksLikeRow(el) {
  if (el.matches("td, th, button, [role]") || !standsInList(el) || (el.textContent?.length ?? 0) > 2000) return false;
  const style = getComputedStyle(el);
  return style.position === "absolute" || style.cursor === "pointer" || !!el.querySelector("a, button, input, [role]");
}

/** The nearest row above a node. A cell stands among others like it too, but it is no row. @param {Node} node */
function rowOf(node) {
  let el = node instanceof Element ? node : node.parentElement;
  let guess = null;
  for (let n = 0; el && el !== document.body && n < ROW_REACH; el = drawnParent(el), n++) {
    if (el.matches(ROWS) && recordOf(el)) return el;
    if (!guess && looksLikeRow(el) && recordOf(el)) guess = el;
  }
  return guess;
}

/** Whether a node's row has come to show another record since the last call. @param {Node} node */
function showsAnotherRecord(node) {
  const known = shownRecords.get(node);
  const row = known && drawnWithin(node, known.row) ? known.row : rowOf(node);
  if (!row) return false;
  const serial = recordOf(row);
  if (known?.row === row && known.serial === serial) return false;
  shownRecords.set(node, { row, serial });
  return known !== undefined;
}
