// Reads tables and grids as rows.

const CELL = "td, th, [role=gridcell], [role=cell], [role=columnheader], [role=rowheader]";
const COLUMN_HEADER = "thead th, th[scope=col], [role=columnheader]";
const ROW = "tr, [role=row]";
const TABLE = "table, [role=grid], [role=table], [role=treegrid]";

/** A row's own cells, without those of a table inside it. @param {Element} row @returns {Element[]} */
function cellsOf(row) {
  if (row instanceof HTMLTableRowElement) return [...row.cells];
  const cells = [...row.querySelectorAll(CELL)].filter((cell) => cell.parentElement?.closest(ROW) === row);
  return cells.sort((a, b) => Number(a.ariaColIndex) - Number(b.ariaColIndex));
}

/** What a cell shows, with the values of its fields. @param {Element} cell */
function cellText(cell) {
  const values = [...cell.querySelectorAll("input:not([type=hidden]), select, textarea")].map((field) =>
    field.matches(":is([type=checkbox], [type=radio]):checked") ? "✓" : currentValue(field, roleOf(field)),
  );
  // A header's buttons and fields sort and filter its column, and are no part of its title.
  const title = cell.matches(COLUMN_HEADER) ? tidy(drawnText(cell)) : "";
  return title || tidy([contentOf(cell), ...values].join(" ")) || iconText(cell);
}

/** The title of the column in whose header a field stands, or "". @param {Element} field */
function filteredColumn(field) {
  const header = field.closest(COLUMN_HEADER);
  return header ? tidy(drawnText(header)) : "";
}

/** Whether a row has only text fields and their icons, which have lines of their own. @param {Element} row */
const isFilterRow = (row) =>
  !row.textContent?.trim() && row.querySelector("input[type=text]") !== null && row.querySelector("button") !== null;

/** Whether an element is the copy, in a row of data, of the thin handle that widens a column. @param {Element} el */
function repeatsResizer(el) {
  const row = el.closest(ROW);
  if (!row || el.firstChild || row.querySelector(COLUMN_HEADER)) return false;
  const { width, height } = el.getBoundingClientRect();
  return width <= 10 && height >= row.clientHeight * 0.9;
}

/** What a cell that has no words says by a tick or a tooltip. @param {Element} cell */
function iconText(cell) {
  if (!cell.firstElementChild) return "";
  if (cell.ariaChecked === "true" || cell.querySelector("[aria-checked=true]")) return "✓";
  const titled = [...cell.querySelectorAll("[title], svg > title")];
  return tidy(titled.map((icon) => icon.getAttribute("title") ?? icon.textContent).join(" "));
}

/** @param {Element} cell */
const columnsOf = (cell) => (cell instanceof HTMLTableCellElement ? cell.colSpan : Number(cell.ariaColSpan) || 1);

/** A row as one text, in which an empty cell keeps its place. @param {Element} row */
function rowText(row) {
  const texts = cellsOf(row)
    .filter((cell) => cell.checkVisibility())
    .map(cellText);
  return texts.some(Boolean) ? texts.join(" | ").trim() : "";
}

/** How many rows a table has, with its headers, or 0 if it does not know. @param {Element} table */
function rowCount(table) {
  if (table.ariaRowCount) return Math.max(Number(table.ariaRowCount) || 0, 0);
  return drawnRowCount(table);
}

/** @param {Element} table */
const drawnRowCount = (table) =>
  table instanceof HTMLTableElement ? table.rows.length : table.querySelectorAll(ROW).length;

/** What a table's line says of its size. @param {Element} table */
function sizeStates(table) {
  const hollow = table.ariaRowCount ? null : hollowOf(table);
  // A little room may be a caption's, or that of a few more rows.
  if (hollow) return hollow.spare > hollow.room.scrollHeight / 2 ? ["more rows as it scrolls", "virtual"] : [];
  const count = rowCount(table);
  return [...(count > 1 ? [`${count} rows`] : []), ...(count > 2 * drawnRowCount(table) ? ["virtual"] : [])];
}

/** A table's own rows that are drawn. @param {Element} table */
const rowsOf = (table) =>
  [...table.querySelectorAll(ROW)].filter(
    (row) =>
      table.contains(row.parentElement) && row.parentElement?.closest("td") === table.closest("td") && hasHeight(row),
  );

/** A grid may keep a flat copy of its header, to size its columns by. @param {Element} row */
const hasHeight = (row) =>
  row.getClientRects().length > 0 && [row, ...row.children].some((part) => part.getBoundingClientRect().height > 0);

/**
 * Adds rows to a sheet, by their numbers. A virtual grid may draw a row in several parts.
 * @param {Element[]} rows @param {Map<number, string[]>} sheet
 */
function gatherRows(rows, sheet) {
  /** For each column, how many more rows a cell from above covers. @type {number[]} */
  let covered = [];
  rows.forEach((row, position) => {
    const number = Number(row.ariaRowIndex) || position + 1;
    const texts = sheet.get(number) ?? [];
    let column = 0;
    for (const cell of cellsOf(row).filter((each) => each.checkVisibility())) {
      while (covered[column]) column++;
      const index = cell.ariaColIndex && (cellUnder(cell, rows) ?? cell).ariaColIndex;
      if (index) column = Math.min(Math.max(Number(index) - 1, 0) || 0, MOST_COLUMNS);
      texts[column] = cellText(cell) || (texts[column] ?? "");
      for (let left = columnsOf(cell); left > 0 && column < MOST_COLUMNS; left--)
        covered[column++] = cell instanceof HTMLTableCellElement ? cell.rowSpan : 1;
    }
    covered = covered.map((count) => Math.max(count - 1, 0));
    if (texts.length > 0) sheet.set(number, texts);
  });
}

const MOST_COLUMNS = 1000;

/** The cell of data that stands under a header. Some grids number the headers that they draw from 1, however far they are scrolled. @param {Element} header @param {Element[]} rows */
function cellUnder(header, rows) {
  if (header.role !== "columnheader") return undefined;
  const { left, width } = header.getBoundingClientRect();
  const isUnder = (/** @type {DOMRect} */ box) => Math.abs(box.left - left) < 2 && Math.abs(box.width - width) < 2;
  const row = rows.find((each) => !each.querySelector(COLUMN_HEADER) && cellsOf(each).length > 1);
  const under = row ? cellsOf(row).filter((cell) => cell.ariaColIndex && isUnder(cell.getBoundingClientRect())) : [];
  // A frozen column lies over others.
  return under.some((cell) => cell.ariaColIndex === header.ariaColIndex) ? undefined : under[0];
}

/** The table in the block before or after one. @param {Element} table @param {"previous" | "next"} side */
function tableBeside(table, side) {
  let block = table;
  for (let n = 0; n < 5 && block.parentElement && !block[`${side}ElementSibling`]; n++) block = block.parentElement;
  const other = block === table ? null : block[`${side}ElementSibling`];
  return other instanceof HTMLTableElement ? null : (other?.querySelector("table") ?? null);
}

/** Whether a table is only the header of the next, as in a grid whose body scrolls by itself. @param {Element | null} table */
function isSplitHeader(table) {
  if (!(table instanceof HTMLTableElement) || table.rows.length !== table.tHead?.rows.length) return false;
  const body = tableBeside(table, "next");
  return body !== null && !(body.tHead && [...body.tHead.rows].some(hasHeight));
}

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
