// Reads a whole table, and scrolls through one that draws only the rows near its view.

/** The element that scrolls a grid's rows along an axis. @param {Element} table @param {"Height" | "Width"} size */
function scrollerOf(table, size) {
  const rows = [...table.querySelectorAll(ROW)].filter((row) => row.querySelector(CELL));
  /** @param {Element | null} el @returns {Element | null} */
  const above = (el) => {
    if (!el) return null;
    const overflow = getComputedStyle(el)[size === "Height" ? "overflowY" : "overflowX"];
    const scrolls = /auto|scroll/.test(overflow) || el === document.scrollingElement;
    return scrolls && el[`scroll${size}`] > el[`client${size}`] + 1 ? el : above(el.parentElement);
  };
  // Headers and frozen columns are often copies of the rows, in panes that only follow.
  const panes = new Set([rows[rows.length >> 1], ...rows].map((row) => row?.parentElement ?? null));
  const scrollers = [...panes].map(above).filter((el) => el !== null);
  return scrollers.find((el) => table.contains(el)) ?? scrollers[0] ?? null;
}

/** The readings of tables that are under way, by id. @type {Map<number, AsyncGenerator<void, Map<number, string[]>>>} */
const tableReadings = new Map();

/**
 * Reads a table, and yields after each screenful of a virtual one. It leaves the table scrolled as it was.
 * @param {Element} table @returns {AsyncGenerator<void, Map<number, string[]>>}
 */
async function* readRows(table) {
  /** @type {Map<number, string[]>} */
  const sheet = new Map();
  const numbered = table.querySelector("[aria-rowindex]") !== null;
  const hollow = numbered ? null : hollowOf(table);
  const placed = hollow && (yield* readByPlace(table, hollow));
  if (placed) return placed;
  gatherRows(rowsOf(table), sheet);
  const width = Math.max(0, ...[...sheet.values()].slice(0, 100).map((texts) => Object.keys(texts).length));
  const down =
    numbered && (sheet.size < rowCount(table) || table.ariaRowCount === "-1") ? scrollerOf(table, "Height") : null;
  const across = numbered && width < Number(table.ariaColCount) ? scrollerOf(table, "Width") : null;
  const [top, left] = [down?.scrollTop ?? 0, across?.scrollLeft ?? 0];
  try {
    for (let x = 0; (down || across) && x < (across?.scrollWidth ?? 1); x += (across?.clientWidth ?? 2) * 0.9 + 1) {
      across?.scrollTo({ left: x, behavior: "instant" });
      // Each way down has its own sheet, in which a row that was skipped shows as a gap.
      /** @type {Map<number, string[]>} */
      const part = new Map();
      if (down) yield* readDown(table, down, part);
      else gatherRows(rowsOf(await rowsDrawn(table, null)), part);
      for (const [number, texts] of part) {
        const row = sheet.get(number) ?? [];
        texts.forEach((text, column) => {
          row[column] = text || (row[column] ?? "");
        });
        sheet.set(number, row);
      }
    }
  } finally {
    down?.scrollTo({ top, behavior: "instant" });
    across?.scrollTo({ left, behavior: "instant" });
    if (down || across) await rowsDrawn(table, down);
  }
  return sheet;
}

/**
 * Scrolls a grid from its top to its end. A grid draws some rows above its view too, so each step can be that much longer.
 * @param {Element} table @param {Element} scroller @param {Map<number, string[]>} sheet
 */
async function* readDown(table, scroller, sheet) {
  // How far down the rows have been read, in the scroller's own pixels.
  let read = 0;
  for (let y = 0; ; ) {
    scroller.scrollTo({ top: y, behavior: "instant" });
    const known = sheet.size;
    gatherRows(rowsOf(await rowsDrawn(table, scroller)), sheet);
    // A header that sticks can pass for a row above the view, so the rows' own numbers count too.
    const skipped = [...sheet.keys()].slice(known).some((number) => number > 1 && !sheet.has(number - 1));
    const { above, below } = reachOf(table, scroller);
    const top = scroller.scrollTop;
    if (skipped && y >= read && y > 0) {
      y = read - scroller.clientHeight / 2;
      continue;
    }
    const leftGap = top - above > read + 1 && y > read;
    if (!leftGap && top + scroller.clientHeight >= scroller.scrollHeight - 1) return;
    if (!leftGap) read = top + Math.max(below, scroller.clientHeight / 2);
    y = leftGap ? read : read + above * 0.8;
    yield;
  }
}

/** @param {Element | null} scroller @returns {Box} */
const viewOf = (scroller) =>
  scroller && scroller !== document.scrollingElement ? scroller.getBoundingClientRect() : viewport();

/** How far above and below the top of its view a grid has drawn rows, and how high that view is. @param {Element} table @param {Element | null} scroller */
function reachOf(table, scroller) {
  const view = viewOf(scroller);
  const rows = [...(scroller && table.contains(scroller) ? scroller : table).querySelectorAll(ROW)];
  const boxes = rows
    .filter((row) => row.querySelector(CELL))
    .map((row) => row.getBoundingClientRect())
    .sort((a, b) => a.top - b.top);
  // The row that has the focus may be kept far from the others.
  let [top, bottom] = [view.top, view.top];
  for (const box of boxes) if (box.top <= bottom + Math.max(2 * box.height, 100)) bottom = Math.max(bottom, box.bottom);
  for (const box of boxes.reverse()) if (box.bottom >= top - box.height / 2) top = Math.min(top, box.top);
  const height = Math.min(view.bottom, table.getBoundingClientRect().bottom) - view.top;
  return { above: view.top - top, below: bottom - view.top, height };
}

/** Waits until a grid has filled its view after a scroll, and has stopped changing. @param {Element} table @param {Element | null} scroller */
async function rowsDrawn(table, scroller) {
  let changed = false;
  const observer = new MutationObserver(() => {
    changed = true;
  });
  observer.observe(table, { subtree: true, childList: true, characterData: true });
  await caughtUp();
  for (const deadline = performance.now() + 2000; performance.now() < deadline; ) {
    changed = false;
    await caughtUp();
    const { below, height } = reachOf(table, scroller);
    if (!changed && below >= height - 40) break;
  }
  observer.disconnect();
  return table;
}

/**
 * Goes on reading the table that an element is, holds or lies in, for a second. It gives the rows once it has them all.
 * @param {number} id @param {"start" | "continue" | "stop"} step
 */
async function readTable(id, step) {
  const el = elementOf(id);
  const found = el.closest(TABLE) ?? el.querySelector(TABLE);
  const table = found && isSplitHeader(found) ? tableBeside(found, "next") : found;
  if (!table) throw cannot();
  if (step !== "continue") await tableReadings.get(id)?.return(new Map());
  if (step === "start") tableReadings.set(id, readRows(table));
  for (const deadline = performance.now() + 1000; performance.now() < deadline; ) {
    const next = await tableReadings.get(id)?.next();
    if (next?.done !== false) {
      tableReadings.delete(id);
      const numbered = [...(next?.value ?? [])].sort(([a], [b]) => a - b);
      const header = tableBeside(table, "previous");
      /** @type {Map<number, string[]>} */
      const titles = new Map();
      if (header && isSplitHeader(header)) gatherRows(rowsOf(header), titles);
      const rows = [...titles, ...numbered].map(([, texts]) => Array.from(texts, (text) => text ?? ""));
      // A grid that does not know its size has as many rows as its last one's number.
      const total = table.ariaRowCount ? rowCount(table) || (numbered.at(-1)?.[0] ?? 0) : 0;
      return { done: true, rows, total };
    }
  }
  return { done: false, total: rowCount(table) };
}
