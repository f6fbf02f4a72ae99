// Reads a grid that draws only the rows near its view, and neither counts nor numbers them.

/** A row's texts, and how far down it lies in what scrolls. @typedef {{texts: string[], top: number, height: number}} PlacedRow */
/** The pane that scrolls a table, the element that holds the table's room in it, and how much of that is empty. @typedef {{scroller: Element, room: Element, spare: number}} Hollow */

/** Whether a row stays in its place while the others scroll. @param {Element} row @param {Element} scroller */
function isPinned(row, scroller) {
  if (!scroller.contains(row) || row.closest("thead, tfoot")) return true;
  const cells = cellsOf(row);
  if (!cells.every((cell) => cell.matches("th, [role=columnheader]"))) return false;
  for (let el = cells[0] ?? null; el && el !== scroller; el = el.parentElement) {
    if (getComputedStyle(el).position === "sticky") return true;
  }
  return false;
}

/** Such a grid holds the room of the other rows open, with padding or with an empty row. @param {Element} row */
const isSpacer = (row) => cellsOf(row).length <= 1 && !row.textContent?.trim();

/** Says where a table has room for rows that it has not drawn, if it has. @param {Element} table @returns {Hollow | null} */
function hollowOf(table) {
  const count = drawnRowCount(table);
  const scroller = count > 2 && count <= LONG_LIST ? scrollerOf(table, "Height") : null;
  if (!scroller) return null;
  let room = table.contains(scroller) ? scroller : table;
  while (room !== scroller && room.parentElement?.childElementCount === 1) room = room.parentElement;
  const rows = [...room.querySelectorAll(ROW)].filter((row) => !isSpacer(row));
  const drawn = rows.reduce((sum, row) => sum + row.getBoundingClientRect().height, 0);
  // Rows may stand a few pixels apart.
  const spare = room.scrollHeight - drawn - 3 * rows.length;
  return drawn >= scroller.clientHeight / 2 && spare > drawn / rows.length ? { scroller, room, spare } : null;
}

/** @param {Element} row */
function textsInRow(row) {
  /** @type {Map<number, string[]>} */
  const sheet = new Map();
  gatherRows([row], sheet);
  return sheet.get(1) ?? [];
}

/** The rows that scroll, down to the foot of the view. @param {Element} table @param {Element} scroller @returns {PlacedRow[]} */
function placedRows(table, scroller) {
  const view = viewOf(scroller);
  return rowsOf(table)
    .filter((row) => !isPinned(row, scroller) && !isSpacer(row))
    .map((row) => ({ row, box: row.getBoundingClientRect() }))
    .filter(({ box }) => box.top < view.bottom)
    .map(({ row, box }) => ({
      texts: textsInRow(row),
      top: box.top - view.top + scroller.scrollTop,
      height: box.height,
    }))
    .sort((a, b) => a.top - b.top);
}

/**
 * Those of some rows that come after one that was read earlier. A grid moves its rows as it learns their heights,
 * so that one is known by its texts, and among equals by its place.
 * @param {PlacedRow[]} rows @param {PlacedRow} last
 */
function rowsAfter(rows, last) {
  const distance = (/** @type {PlacedRow} */ row) => Math.abs(row.top - last.top);
  const equals = rows.filter((row) => row.texts.join("|") === last.texts.join("|"));
  const same = equals.sort((a, b) => distance(a) - distance(b))[0] ?? last;
  return rows.filter((row) => row.top > same.top + same.height / 2);
}

/**
 * Scrolls a grid from its top to its end, by steps that keep the last row read in view, and then back to where it was.
 * It gives null if the table had all its rows drawn after all.
 * @param {Element} table @param {Hollow} hollow @returns {AsyncGenerator<void, Map<number, string[]> | null>}
 */
async function* readByPlace(table, { scroller, room }) {
  const start = scroller.scrollTop;
  const roomBox = () => (room === scroller ? null : room.getBoundingClientRect());
  /** @type {PlacedRow[]} */
  const body = [];
  try {
    let y = start + (roomBox()?.top ?? -Infinity) - viewOf(scroller).top;
    for (let reached = -1; ; yield) {
      scroller.scrollTo({ top: Math.max(y, 0), behavior: "instant" });
      const rows = placedRows(await rowsDrawn(table, scroller), scroller);
      const last = body.at(-1);
      const fresh = last ? rowsAfter(rows, last) : rows;
      body.push(...fresh);
      const atEnd = scroller.scrollTop <= reached || (roomBox()?.bottom ?? Infinity) <= viewOf(scroller).bottom;
      if (fresh.length === 0 && atEnd) break;
      reached = scroller.scrollTop;
      const step = (fresh.at(-1)?.top ?? Infinity) - reached;
      y = reached + Math.max(Math.min(step, scroller.clientHeight * 0.9), 1);
    }
  } finally {
    scroller.scrollTo({ top: start, behavior: "instant" });
    await rowsDrawn(table, scroller);
  }

  const all = rowsOf(table).filter((row) => !isSpacer(row));
  const pinned = (/** @type {Element[]} */ rows) => rows.filter((row) => isPinned(row, scroller)).map(textsInRow);
  if (body.length <= all.length - pinned(all).length) return null;
  const first = all.findIndex((row) => !isPinned(row, scroller));
  const texts = [...pinned(all.slice(0, first)), ...body.map((row) => row.texts), ...pinned(all.slice(first))];
  return new Map(texts.filter((row) => row.length > 0).map((row, i) => [i + 1, row]));
}
