// Keeps the lines of the blocks that are out of view, so that an outline costs what is in view and what has changed.

/** @typedef {{lines: Line[], setting: unknown[], at: number}} Kept */

/** These roles say nothing that a script can change without changing an element. */
const STEADY_ROLES = words("text link button heading image group table row cell");
/** With more changes than this at once, it is cheaper to read everything again. */
const MOST_CHANGES = 200;

/** @type {WeakMap<Element, Kept> | null} */
let keptBlocks = null;
/** Counts the changes. The maps have its value at the last change within a node, and at the last to its own attributes. */
let changeClock = 0;
/** @type {WeakMap<Node, number>} */
const changedWithin = new WeakMap();
/** @type {WeakMap<Node, number>} */
const restyled = new WeakMap();

/** @param {EventTarget | undefined} target */
function noteChangeAt(target) {
  if (!keptBlocks) return;
  changeClock++;
  for (let up = target instanceof Node ? target : null; up; up = drawnParent(up)) changedWithin.set(up, changeClock);
}

/** @param {MutationRecord[]} changes */
function noteMutations(changes) {
  if (changes.length > MOST_CHANGES) keptBlocks = null;
  for (const { target, type } of keptBlocks ? changes : []) {
    noteChangeAt(target);
    if (type === "attributes") restyled.set(target, changeClock);
    // A style sheet may apply to anything.
    if (target === document.head || target instanceof HTMLStyleElement || target instanceof HTMLHtmlElement)
      keptBlocks = null;
  }
}

/** All that a block's lines depend on, apart from the block itself. @param {Box} box @param {Place} place */
function settingOf(box, place) {
  const { depth, clip, pointer, mute, minor, said, folded } = place;
  const { left, top, right, bottom } = box;
  return [
    left,
    top,
    right,
    bottom,
    clip.left,
    clip.top,
    clip.right,
    clip.bottom,
    depth,
    pointer,
    mute,
    minor,
    said,
    folded,
  ];
}

/** @param {Line[]} lines @returns {Line[]} */
const copyLines = (lines) => lines.map((line) => /** @type {Line} */ (line.slice()));

/** The lines that a block had, if they still hold. @param {Element} el @param {unknown[]} setting @param {Place} place */
function keptLines(el, setting, place) {
  const kept = keptBlocks?.get(el);
  if (!kept || kept.at < Math.max(changedWithin.get(el) ?? 0, place.restyled)) return null;
  return setting.every((part, i) => part === kept.setting[i]) ? copyLines(kept.lines) : null;
}

/** @param {Element} el @param {unknown[]} setting @param {Line[]} lines */
function keepBlock(el, setting, lines) {
  if (!lines.every((line) => STEADY_ROLES.has(line[2]) && line[5].includes("offscreen"))) return;
  keptBlocks ??= new WeakMap();
  keptBlocks.set(el, { lines: copyLines(lines), setting, at: changeClock });
}
