// Turns the frame's DOM into the lines of an outline.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {[id: number, depth: number, role: string, name: string, value: string, states: string, x: number, y: number, width: number, height: number]} Line */
/** @typedef {{depth: number, clip: Box, fixed: boolean, pointer: boolean, mute: boolean, shown: boolean}} Place */

/** @type {WeakMap<Node, number>} */
const ids = new WeakMap();
/** @type {Map<number, WeakRef<Node>>} */
const nodes = new Map();
const forget = new FinalizationRegistry((/** @type {number} */ id) => nodes.delete(id));
let lastID = 0;

/** A node gets a new id when its row shows another record. @param {Node} node */
function idOf(node) {
  let id = ids.get(node);
  if (showsAnotherRecord(node) || id === undefined) {
    id = ++lastID;
    ids.set(node, id);
    nodes.set(id, new WeakRef(node));
    forget.register(node, id);
  }
  return id;
}

/** @param {Box} a @param {Box} b @returns {Box} */
const overlap = (a, b) => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});
/** @param {Box} box */
const isEmpty = (box) => box.right <= box.left || box.bottom <= box.top;
/** @returns {Box} */
const viewport = () => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });

/** @param {Node} first @param {Node} last */
function rangeOf(first, last) {
  const range = document.createRange();
  range.setStartBefore(first);
  range.setEndAfter(last);
  return range;
}

/** A control that is styled away is worked through its label. @param {Element} el */
function faceOf(el) {
  const box = el.getBoundingClientRect();
  return box.width > 1 && box.height > 1 ? el : (labelsOf(el).find((label) => label.checkVisibility()) ?? el);
}

class Outliner {
  /** @type {Line[]} */
  lines = [];
  /** The controls that are out of view and would scroll. @type {Line[]} */
  away = [];
  covered = 0;
  /** The text that is being gathered into one line. @type {{text: string, first: Text, last: Text, place: Place} | null} */
  run = null;
  /** The innermost block, until a line stands for it. @type {Element | null} */
  block = null;

  /** @param {Box} screen @param {number} limit @param {boolean} deep */
  constructor(screen, limit, deep) {
    this.screen = screen;
    this.limit = limit;
    this.deep = deep;
  }

  /** @param {Node} node @param {string} role @param {string} name @param {string} value @param {string[]} states @param {Box} box @param {Place} place */
  add(node, role, name, value, states, box, place) {
    const seen = overlap(box, place.clip);
    if (isEmpty(seen)) states.push(isEmpty(box) ? "hidden" : "offscreen");
    else box = seen;
    if (value.length > MAX_VALUE) {
      states.push("partial");
      value = `${value.slice(0, MAX_VALUE / 2)}…${value.slice(-MAX_VALUE / 2)}`;
    }
    const blocked =
      node instanceof Element && CONTROLS.has(role) && !isEmpty(seen) && freePoint(node, seen) instanceof Element;
    if (blocked && ++this.covered) states.push("covered");
    /** @type {Line} */
    const line = [
      idOf(node),
      place.depth,
      role,
      name.toWellFormed(),
      value.toWellFormed(),
      states.join(),
      Math.round(box.left),
      Math.round(box.top),
      Math.round(box.right - box.left),
      Math.round(box.bottom - box.top),
    ];
    if (CONTROLS.has(role) && isEmpty(seen) && !place.fixed) this.away.push(line);
    this.lines.push(line);
  }

  endRun() {
    const run = this.run;
    const text = tidy(run?.text).replace(/^(\| ?)+|( ?\|)+$/g, "");
    this.run = null;
    if (!run || !text) return;
    // A block outlives its text nodes, so its ref shows a change where theirs would go stale.
    const node = this.block ?? run.first;
    this.block = null;
    runs.set(node, [run.first, run.last]);
    const range = rangeOf(run.first, run.last);
    let box = range.getBoundingClientRect();
    const holder = isEmpty(overlap(box, run.place.clip)) ? drawnParent(run.first) : null;
    const icon = holder && (isBanished(box) || box.left >= run.place.clip.right) ? iconOf(range, holder) : null;
    if (icon) box = icon.getBoundingClientRect();
    this.add(node, "text", text, "", [], box, run.place);
  }

  /** @param {Element} el @param {Place} place */
  children(el, place) {
    for (const child of drawnChildren(el)) {
      if (this.lines.length >= this.limit) return;
      if (child instanceof Element) {
        this.element(child, place);
      } else if (child instanceof Text && place.shown && !place.mute && (this.run || child.data.trim())) {
        this.run ??= { text: "", first: child, last: child, place };
        this.run.text += child.data;
        if (child.data.trim()) this.run.last = child;
      }
    }
  }

  /** @param {Element} el @param {Place} outer */
  element(el, outer) {
    const style = getComputedStyle(el);
    const display = style.display;
    if (
      display === "none" ||
      el.hasAttribute("inert") ||
      el.getAttribute("aria-hidden") === "true" ||
      el.localName === "noscript"
    )
      return;
    if (el.shadowRoot) watch(el.shadowRoot);
    const position = style.position;
    const place = { ...outer, pointer: style.cursor === "pointer", shown: style.visibility === "visible" };
    if (position === "fixed") Object.assign(place, { fixed: true, clip: this.screen });
    const role = place.shown ? this.role(el, place, outer) : "";
    const isLabel = el instanceof HTMLLabelElement && (el.control?.checkVisibility() ?? false);
    const breaks =
      role !== "" || isLabel || el.localName === "br" || !/^(inline|contents|table-cell|ruby)/.test(display);
    if (breaks) this.endRun();
    else if (this.run && display !== "inline") this.run.text += display === "table-cell" ? " | " : " ";
    if (isLabel || el.matches("legend, caption")) place.mute = true;
    if (breaks) this.block = role ? null : el;

    const descend = role ? this.describe(el, role, place) : el.localName !== "svg";
    if (
      style.overflow !== "visible" &&
      display !== "contents" &&
      display !== "inline" &&
      el !== document.body &&
      el !== document.documentElement
    ) {
      place.clip = overlap(place.clip, el.getBoundingClientRect());
    }
    if (descend) this.children(el, place);
    if (breaks) {
      this.endRun();
      this.block = null;
    }
  }

  /** @param {Element} el @param {Place} place @param {Place} outer */
  role(el, place, outer) {
    const role = roleOf(el);
    if (role === "row" && !el.querySelector("a[href], button, input, select, textarea, [role=button]")) return "";
    if (role === "image" && (outer.mute || !nameOf(el, role)))
      return place.pointer && !outer.pointer && !outer.mute ? "clickable" : "";
    const invites =
      (place.pointer && !outer.pointer) || el.hasAttribute("onclick") || el.getAttribute("draggable") === "true";
    return role || (invites && !outer.mute && el !== document.body && el.localName !== "label" ? "clickable" : "");
  }

  /** Adds an element's line, and says whether its children need lines too. @param {Element} el @param {string} role @param {Place} place */
  describe(el, role, place) {
    let name = nameOf(el, role);
    // A card that can be clicked as a whole is not named by all that it holds.
    const isCard = NAMED_BY_CONTENT.has(role) && role !== "heading" && name.length > 160;
    const onlyALink = role === "heading" && tidy(el.querySelector("a[href]")?.textContent) === name;
    if (isCard) name = `${name.slice(0, 60)}…`;
    if (!onlyALink) {
      const box = role === "iframe" ? contentBox(el) : surfaceOf(el).getBoundingClientRect();
      const states = statesOf(el, role);
      if (role === "iframe") states.push(`at ${box.left} ${box.top}`);
      this.add(el, role, name, currentValue(el, role), states, box, place);
      place.depth++;
    }
    place.mute = NAMED_BY_CONTENT.has(role) && !isCard;
    if (el instanceof HTMLSelectElement && role === "combobox") {
      const open = el.matches(":open");
      for (const option of open || this.deep ? el.options : []) {
        const box = open ? el.getBoundingClientRect() : option.getBoundingClientRect();
        this.add(
          option,
          "choice",
          tidy(option.label),
          this.deep ? option.value : "",
          statesOf(option, "option"),
          box,
          place,
        );
      }
      return false;
    }
    return !["textbox", "iframe", "canvas", "video", "audio", "image"].includes(role);
  }
}

/** The first and last text node of each line of text. @type {WeakMap<Node, [Text, Text]>} */
const runs = new WeakMap();
const MAX_VALUE = 400;

/** Where a frame's own viewport lies. @param {Element} el @returns {Box} */
function contentBox(el) {
  const box = el.getBoundingClientRect();
  const style = getComputedStyle(el);
  const left = box.left + el.clientLeft + parseFloat(style.paddingLeft);
  const top = box.top + el.clientTop + parseFloat(style.paddingTop);
  return {
    left,
    top,
    right: box.left + el.clientLeft + el.clientWidth,
    bottom: box.top + el.clientTop + el.clientHeight,
  };
}

/** Whether something that does not scroll lies over the whole viewport. */
function hasOverlay() {
  return [0.02, 0.5, 0.98].every((part) => {
    let el = elementAt(innerWidth * part * 0.98, innerHeight * part);
    while (el && getComputedStyle(el).position !== "fixed") el = drawnParent(el);
    return el !== null;
  });
}

/**
 * @param {number} id of the element to outline, or 0 for the frame
 * @param {Box | null} clip the part of the frame that its parent shows
 * @param {number} limit
 * @param {boolean} deep whether to list the options of closed drop-downs
 */
function outline(id, clip, limit, deep) {
  const screen = overlap(viewport(), clip ?? viewport());
  const modal = [...document.querySelectorAll("dialog:modal, [aria-modal=true]")].findLast((el) =>
    el.checkVisibility({ visibilityProperty: true, opacityProperty: true }),
  );
  const root = id ? nodeOf(id) : (document.body ?? document.documentElement);
  const outliner = new Outliner(screen, limit, deep);
  if (root instanceof Element)
    outliner.element(root, { depth: 0, clip: screen, fixed: false, pointer: false, mute: false, shown: true });
  let lines = outliner.lines;
  if (modal && !id) {
    // A modal dialog's own lists and menus are often drawn outside it, and over it.
    const over = (/** @type {Line} */ line) => CONTROLS.has(line[2]) && !/covered|offscreen|hidden/.test(line[5]);
    lines = lines.filter((line) => over(line) || drawnWithin(nodeOf(line[0]), modal));
  } else if (outliner.covered > 0 && hasOverlay()) {
    for (const line of outliner.away) line[5] += ",covered";
  }
  return {
    lines,
    title: document.title.toWellFormed(),
    url: location.href,
    cut: outliner.lines.length >= limit,
    focused: document.hasFocus(),
    window: [screenX, screenY, outerWidth, outerHeight],
    width: innerWidth,
    height: innerHeight,
    zoom: devicePixelRatio,
  };
}
