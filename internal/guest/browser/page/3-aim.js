// Finds the point at which a press reaches an element, and nothing else.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {(Point & {shared?: boolean}) | {cover: string} | {away: true}} Aim */

/** @param {number} x @param {number} y */
function elementAt(x, y) {
  let el = document.elementFromPoint(x, y);
  while (el?.shadowRoot) {
    const inner = el.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === el) break;
    el = inner;
  }
  return el;
}

/** Whether input that hits one element goes on to another. @param {Element | null} hit @param {Element} el */
function reaches(hit, el) {
  // Text that a slot shows is reported as its host's.
  if (hit?.shadowRoot && drawnWithin(el, hit) && el.querySelector("slot")) return true;
  if (drawnWithin(hit, el)) return true;
  return [surfaceOf(el), ...labelsOf(el)].some((target) => drawnWithin(hit, target)) || isOnFrame(hit, el);
}

/** The places to try in a box, as parts of its width and height. @type {[number, number][]} */
const SPOTS = [
  [0.5, 0.5],
  [0.15, 0.5],
  [0.85, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
];

/** @param {Box} box @param {[number, number][]} spots @returns {Point[]} */
const pointsIn = (box, spots) =>
  spots.map(([across, down]) => ({
    x: Math.floor(box.left + (box.right - box.left) * across),
    y: Math.floor(box.top + (box.bottom - box.top) * down),
  }));

/** A point of box at which a click reaches el, or else what takes the click. @param {Element} el @param {Box} box @returns {Point | Element | null} */
function freePoint(el, box) {
  let cover = null;
  for (const point of pointsIn(box, SPOTS)) {
    const hit = elementAt(point.x, point.y);
    if (reaches(hit, el)) return point;
    cover ??= hit;
  }
  return cover;
}

/** Names what covers something: the whole banner or dialog, not the bit of it that was hit. @param {Element} hit */
function describeCover(hit) {
  let cover = hit;
  for (let el = /** @type {Element | null} */ (hit); el; el = drawnParent(el)) {
    if (/fixed|sticky/.test(getComputedStyle(el).position)) cover = el;
  }
  const tag = cover.localName + (cover.id ? `#${cover.id}` : cover.classList[0] ? `.${cover.classList[0]}` : "");
  const name = nameOf(cover, roleOf(cover)) || tidy(contentOf(cover));
  return `${tag} ${JSON.stringify(name.length > 100 ? `${name.slice(0, 100)}…` : name)}`;
}

/** Whether a box lies to the left of the page, where no scrolling shows it. @param {Box} box */
const isBanished = (box) => box.right + scrollX < -500;

/**
 * What a person presses to work an element. A custom drop-down keeps the keyboard in a
 * field of a pixel or two, and takes the pointer on the box around that field.
 * @param {Element} el
 */
function surfaceOf(el) {
  const face = faceOf(el);
  if (!isListField(el) || el.getBoundingClientRect().width >= 8) return face;
  for (let up = drawnParent(el); up && up !== document.body; up = drawnParent(up)) {
    const box = up.getBoundingClientRect();
    if (box.width >= 8 && box.height >= 8) return up;
  }
  return face;
}

/** An icon's label is often moved off the page. Returns the icon for such a label. @param {Range} text @param {Element} el */
function iconOf(text, el) {
  const box = text.getBoundingClientRect();
  const label = tidy(String(text));
  for (let up = /** @type {Element | null} */ (el); up && tidy(up.textContent) === label; up = drawnParent(up)) {
    const own = up.getBoundingClientRect();
    if (isBanished(own) || isEmpty(own)) continue;
    const indented = Math.abs(parseFloat(getComputedStyle(up).textIndent)) >= 100;
    return isEmpty(overlap(box, own)) && (indented || isBanished(box)) ? up : null;
  }
  return null;
}

/** The first words that are drawn in an element. @param {Element} el @returns {Text | null} */
function firstText(el) {
  for (const child of drawnChildren(el)) {
    if (child instanceof Text && /[\p{L}\p{N}]/u.test(child.data)) return child;
    const inner = child instanceof Element && child.checkVisibility() ? firstText(child) : null;
    if (inner) return inner;
  }
  return null;
}

/** @param {Element} el */
function areaOf(el) {
  const box = el.getBoundingClientRect();
  return box.width * box.height;
}

/** The control between a hit and an element, such as a row's button or a tree's inner item. @param {Element | null} hit @param {Element} el */
function innerControl(hit, el) {
  if (!drawnWithin(hit, el)) return null;
  const role = roleOf(el);
  for (let up = hit; up && up !== el; up = drawnParent(up)) {
    const inner = roleOf(up);
    if (!CONTROLS.has(inner) && !up.hasAttribute("onclick") && !listens(up, "click")) continue;
    // Some controls only wrap the one that does the work: a tab its link, or a combo box its field.
    const holdsLabel = NAMED_BY_CONTENT.has(role) && drawnWithin(firstText(el), up);
    const isAll = up.textContent?.trim() && tidy(up.textContent) === tidy(el.textContent) && role !== "row";
    const isField = (role === "combobox" || role === "spinbutton") && up instanceof HTMLInputElement;
    const fills = inner !== role && areaOf(up) >= areaOf(el) * 0.8;
    if (!holdsLabel && !isAll && !isField && !fills && !el.matches(":read-write")) return up;
  }
  return null;
}

/**
 * Whether a press that hits an inner control does no more than place the caret in a field, or choose a row's cell.
 * @param {Element | null} hit @param {Element} el
 */
function isPassive(hit, el) {
  for (let inner = innerControl(hit, el); inner; inner = innerControl(drawnParent(inner), el)) {
    const isCell = roleOf(el) === "row" && inner.matches("td, th, [role$=cell], [role$=header]");
    if (!isCell && roleOf(inner) !== "textbox") return false;
  }
  return true;
}

/** The outermost control between a hit and an element. @param {Element | null} hit @param {Element} el */
function outerControl(hit, el) {
  let outer = null;
  for (let inner = innerControl(hit, el); inner; inner = innerControl(drawnParent(inner), el)) outer = inner;
  return outer;
}

/** Whether an element only wraps the one control that all its points lie on. @param {Element} el @param {Set<Element | null>} hits */
function onlyWraps(el, hits) {
  const [inner] = hits;
  if (hits.size !== 1 || !inner || inner.matches(ROWS) || el.matches(ROWS)) return false;
  return areaOf(inner) >= areaOf(el) / 2;
}

/** The points of an element to try, the likeliest first. @param {Node} node @param {Element} el @returns {Point[]} */
function candidates(node, el) {
  const run = runs.get(node);
  const text = run?.[0].isConnected && run[1].isConnected ? rangeOf(...run) : null;
  const surface = text ? (iconOf(text, el) ?? text) : surfaceOf(el);
  const seen = (/** @type {Element | Range} */ drawing) =>
    [...drawing.getClientRects()].map((box) => overlap(box, viewport())).filter((box) => !isEmpty(box));
  const boxes = seen(surface);
  let spots = SPOTS;
  if (el instanceof HTMLInputElement && el.type !== "range" && el.matches(":read-write")) {
    // A field's far end has its arrows, its calendar or its cross.
    spots = [[getComputedStyle(el).direction === "rtl" ? 0.85 : 0.15, 0.5], ...SPOTS];
  }
  const points = boxes.flatMap((box) => pointsIn(box, spots));
  const label = surface === el && !el.matches(":read-write") ? firstText(el) : null;
  const onLabel = label ? seen(rangeOf(label, label)).flatMap((box) => pointsIn(box, [[0.5, 0.5]])) : [];
  const corners = boxes.flatMap((box) => [
    { x: Math.ceil(box.left) + 2, y: Math.floor((box.top + box.bottom) / 2) },
    { x: Math.ceil(box.left) + 2, y: Math.ceil(box.top) + 2 },
    { x: Math.floor(box.right) - 3, y: Math.floor(box.bottom) - 3 },
  ]);
  // The middle of something with several parts may be the gap between them.
  const role = roleOf(el);
  const middle = points[0];
  const inGap = middle && el.childElementCount > 0 && elementAt(middle.x, middle.y) === el;
  const labelFirst = inGap && (role === "" || NAMED_BY_CONTENT.has(role));
  // All that a menu has of its own may be a separator.
  const parts = surface === el ? [...el.children].slice(0, 40) : [];
  const rest = [...corners, ...parts.flatMap(seen).flatMap((box) => pointsIn(box, [[0.5, 0.5]]))];
  return labelFirst ? [...onLabel, ...points, ...rest] : [...points, ...onLabel, ...rest];
}

/**
 * An element with no part of its own is pressed on a passive control within it, or on the one that it wraps.
 * Failing that, the point is shared.
 * @param {number} id @returns {Aim}
 */
function aim(id) {
  const el = elementOf(id);
  if (el instanceof HTMLOptionElement && el.closest("select")?.matches(":not([multiple], [size])")) throw cannot();
  /** @type {Element | null} */
  let cover = null;
  /** @type {Point | null} */
  let shared = null;
  /** @type {Point | null} */
  let passive = null;
  /** @type {Set<Element | null>} */
  const inner = new Set();
  for (const point of candidates(nodeOf(id), el)) {
    const hit = elementAt(point.x, point.y);
    if (!reaches(hit, el)) {
      cover ??= hit;
    } else if (innerControl(hit, el)) {
      shared ??= point;
      inner.add(outerControl(hit, el));
      if (!passive && isPassive(hit, el)) passive = point;
    } else {
      expectPointer(id, el, point, "own");
      return point;
    }
  }
  if (passive) {
    expectPointer(id, el, passive, "passive");
    return passive;
  }
  if (shared) {
    expectPointer(id, el, shared, "shared");
    return { ...shared, shared: !onlyWraps(el, inner) };
  }
  return cover ? { cover: describeCover(cover) } : { away: true };
}

/** Carries a point of a child frame into this one. @param {number} id of the iframe @param {number} x @param {number} y @returns {Aim} */
function aimThrough(id, x, y) {
  const frame = elementOf(id);
  const box = contentBox(frame);
  const hit = elementAt(box.left + x, box.top + y);
  if (!hit) return { away: true };
  return hit === frame ? { x: box.left + x, y: box.top + y } : { cover: describeCover(hit) };
}

/** Whether an element says that it opens a list or a menu. @param {number} id */
function opensList(id) {
  const popup = elementOf(id).ariaHasPopup;
  return popup !== null && popup !== "false" && popup !== "dialog";
}

/** Scrolls a control's first words into view, if they are not. @param {number} id */
function revealLabel(id) {
  const el = elementOf(id);
  const label = CONTROLS.has(roleOf(el)) ? firstText(el) : null;
  if (!label) return null;
  const box = rangeOf(label, label).getBoundingClientRect();
  if (reaches(elementAt((box.left + box.right) / 2, (box.top + box.bottom) / 2), el)) return null;
  el.scrollIntoView({ block: "start", inline: "nearest", behavior: "instant" });
  return drawn();
}
