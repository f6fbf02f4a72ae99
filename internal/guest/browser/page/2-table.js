// Says what the rows and cells of tables and grids hold.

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
