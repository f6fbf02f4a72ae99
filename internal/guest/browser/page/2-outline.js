// Turns the frame's DOM into the lines of an outline.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {[id: number, depth: number, role: string, name: string, value: string, states: string, x: number, y: number, width: number, height: number]} Line */
/**
 * What an element inherits from those around it.
 * @typedef {object} Place
 * @property {number} depth
 * @property {Box} clip
 * @property {boolean} fixed
 * @property {boolean} pointer whether the cursor is a pointer
 * @property {boolean} mute whether its text is another line's name
 * @property {boolean} shown
 * @property {number} restyled when the attributes of an ancestor last changed, by changeClock
 * @property {boolean} [away] whether it lies in a block that is out of view
 * @property {boolean} [minor] whether its text needs no line: its row has it, or it is in an editor's margin
 * @property {string} [said] the name of its cell
 * @property {boolean} [folded] whether it lies in a long list
 * @property {Element} [decor] the ancestor that is inert, or hidden from screen readers
 * @property {{shapes: number}} [svg] how many more shapes its drawing may list
 */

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

/** A node, and the host of each shadow root that it lies in. @param {Node} node @returns {Node[]} */
function withHosts(node) {
  const root = node.getRootNode();
  return root instanceof ShadowRoot ? [node, ...withHosts(root.host)] : [node];
}

/** A range cannot leave its tree, so a host stands in for an end that lies in its shadow root. @param {Node} first @param {Node} last */
function rangeOf(first, last) {
  const ends = withHosts(last);
  const endBeside = (/** @type {Node} */ start) => ends.find((end) => end.getRootNode() === start.getRootNode());
  const start = first === last ? first : (withHosts(first).find(endBeside) ?? first);
  const range = document.createRange();
  range.setStartBefore(start);
  range.setEndAfter(endBeside(start) ?? last);
  return range;
}

/** Whether an element is a box of one pixel that hides a working input from the eye. @param {Element} el */
function hidesInput(el) {
  const input = el.firstElementChild;
  if (!(input instanceof HTMLInputElement) || input.tabIndex < 0 || !(el instanceof HTMLElement)) return false;
  return el.offsetWidth === 1 && el.offsetHeight === 1;
}

/** A control that is styled away is worked through its label, or the box that is drawn in its place. @param {Element} el */
function faceOf(el) {
  const holder = el instanceof HTMLInputElement ? el.parentElement : null;
  if (holder?.parentElement && hidesInput(holder)) return holder.parentElement;
  if (!("labels" in el) && !isCustom(el)) return el;
  const box = el.getBoundingClientRect();
  return box.width > 1 && box.height > 1 ? el : (labelsOf(el).find((label) => label.checkVisibility()) ?? el);
}

const NATIVE_CONTROLS = "a[href], button, input, select, textarea, [role=button], [role=link], [role=checkbox]";
const UNDRAWN = words("noscript defs symbol clipPath mask marker pattern title desc metadata");
const SHAPES = words("rect circle ellipse polygon path");
const BLOCKS = words("block list-item flex grid table table-row");
const MOST_SHAPES = 30;

/** Whether an element stands among others like it, as a card or a column does. @param {Element} el */
function isRepeated(el) {
  const kind = el.classList[0];
  return [el.previousElementSibling, el.nextElementSibling].some(
    (other) => other?.localName === el.localName && other.classList[0] === kind,
  );
}

/** Turns a computed colour into #rrggbb, or "" if it is clear. @param {string} colour */
function hexOf(colour) {
  const [red, green, blue, alpha] = colour.startsWith("rgb") ? (colour.match(/[\d.]+/g) ?? []).map(Number) : [];
  if (red === undefined || alpha === 0) return "";
  return `#${[red, green, blue]
    .map((part) =>
      Math.round(part ?? 0)
        .toString(16)
        .padStart(2, "0"),
    )
    .join("")}`;
}

class Outliner {
  /** @type {Line[]} */
  lines = [];
  /** The controls that are out of view and would scroll. @type {Line[]} */
  away = [];
  covered = 0;
  /** Whether long lists give only what is near the view, and how many children those lists have. */
  folds = false;
  folded = 0;
  cut = false;
  /** Counts the elements that can show, hide or move without a change to the size of the block around them. */
  unsteady = 0;
  reused = false;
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
    if (place.decor && !isDrawn(node, seen, place.decor)) return;
    if (isEmpty(seen)) states.push(isEmpty(box) ? "hidden" : "offscreen");
    else box = seen;
    if (value.length > MAX_VALUE) {
      states.push("partial");
      value =
        role === "terminal"
          ? `…${value.slice(-MAX_VALUE)}`
          : `${value.slice(0, MAX_VALUE / 2)}…${value.slice(-MAX_VALUE / 2)}`;
    }
    const blocked =
      node instanceof Element && CONTROLS.has(role) && !isEmpty(seen) && freePoint(node, seen) instanceof Element;
    if (blocked && ++this.covered) states.push("covered");
    if (place.minor && (role === "text" || role === "cell" || (role === "shape" && place.decor))) states.push("minor");
    if (place.folded) states.push("folded");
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
    if (!run || !text || text === run.place.said) return;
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
    let children = drawnChildren(el);
    /** @type {Set<Node> | null} */
    let near = null;
    if (el.childElementCount > LONG_LIST && children === el.childNodes) {
      this.folded += el.children.length;
      this.unsteady++;
      near = nearChildren(el, place.clip);
      if (this.folds) children = near;
      place = { ...place, folded: true };
    } else if (el.firstElementChild?.ariaRowIndex) {
      // A virtual grid places its rows by their numbers, whatever their order in the page.
      children = [...el.children].sort((a, b) => Number(a.ariaRowIndex) - Number(b.ariaRowIndex));
    }
    for (const child of children) {
      if (this.lines.length >= this.limit) return;
      // A list that is too long leaves room for what comes after it.
      if (near && this.lines.length >= this.limit * 0.95 && !near.has(child)) {
        this.cut = true;
        continue;
      }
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
    const mayKeep = this.folds && !outer.away && !outer.fixed && !outer.decor && BLOCKS.has(display);
    const box = mayKeep ? el.getBoundingClientRect() : null;
    if (!box || !isEmpty(overlap(box, outer.clip))) return this.read(el, style, display, outer);

    this.endRun();
    this.block = null;
    const setting = settingOf(box, outer);
    const kept = keptLines(el, setting, outer);
    for (const line of kept ?? []) {
      if (CONTROLS.has(line[2])) this.away.push(line);
      this.lines.push(line);
    }
    this.reused ||= kept !== null;
    if (kept) return;
    const start = this.lines.length;
    const unsteady = this.unsteady;
    this.read(el, style, display, { ...outer, away: true });
    if (this.unsteady === unsteady && this.lines.length < this.limit) keepBlock(el, setting, this.lines.slice(start));
  }

  /** @param {Element} el @param {CSSStyleDeclaration} style @param {string} display @param {Place} outer */
  read(el, style, display, outer) {
    const position = style.position;
    const shown = style.visibility === "visible";
    if (display === "none" || !shown || (position !== "static" && position !== "relative") || isCustom(el))
      this.unsteady++;
    if (display === "none" || UNDRAWN.has(el.localName) || isReplaced(el)) return;
    if (el.shadowRoot) watch(el.shadowRoot);
    const place = { ...outer, pointer: style.cursor === "pointer", shown };
    place.restyled = Math.max(place.restyled, restyled.get(el) ?? 0);
    if (position === "fixed") Object.assign(place, { fixed: true, clip: this.screen });
    // What is hidden from screen readers is often there for the eye.
    if (el.hasAttribute("inert") || el.getAttribute("aria-hidden") === "true") {
      if (outer.mute) return;
      place.decor = el;
      place.minor ||= editors.some((editor) => editor.margin && el.matches(editor.margin));
    }
    if (el instanceof SVGSVGElement) {
      const box = el.getBoundingClientRect();
      place.svg = { shapes: box.width >= 120 && box.height >= 60 && !outer.mute ? MOST_SHAPES : 0 };
    }
    const role = place.shown ? this.role(el, style, place, outer) : "";
    const control = el instanceof HTMLLabelElement ? el.control : null;
    const standsIn =
      control?.matches("[type=checkbox], [type=radio], [type=file]") &&
      !control.checkVisibility({ visibilityProperty: true });
    const isLabel = standsIn || (control?.checkVisibility() ?? false);
    const breaks =
      role !== "" || isLabel || el.localName === "br" || !/^(inline|contents|table-cell|ruby)/.test(display);
    if (breaks) this.endRun();
    else if (this.run && display !== "inline") this.run.text += display === "table-cell" ? " | " : " ";
    if (control && standsIn && place.shown) this.describe(control, roleOf(control), { ...place });
    if (isLabel || el.localName === "legend" || el.localName === "caption") place.mute = true;
    if (breaks) this.block = role ? null : el;

    const start = this.lines.length;
    const descend = role === "" || this.describe(el, role, place);
    if (
      style.overflow !== "visible" &&
      display !== "contents" &&
      display !== "inline" &&
      el !== document.body &&
      el !== document.documentElement &&
      !hidesInput(el)
    ) {
      place.clip = overlap(place.clip, el.getBoundingClientRect());
    }
    if (descend) this.children(el, place);
    if (breaks) {
      this.endRun();
      this.block = null;
      if (role === "" && !place.mute && !place.minor && place.shown) this.group(el, style, start, place);
    }
  }

  /**
   * Puts the lines from start on under one line for their element, if that is a card, a column or a drop zone.
   * @param {Element} el @param {CSSStyleDeclaration} style @param {number} start @param {Place} place
   */
  group(el, style, start, place) {
    const count = this.lines.length - start;
    const takesDrops = listens(el, "drop") && el !== document.body && el !== document.documentElement;
    if (!takesDrops) {
      const headed = this.lines[start]?.[2] === "heading";
      if ((count < 2 && !headed) || count > LONG_LIST || !isRepeated(el)) return;
      const framed =
        hexOf(style.backgroundColor) !== "" || style.boxShadow !== "none" || style.borderLeftWidth !== "0px";
      const inColumns = headed && el.parentElement && /flex|grid/.test(getComputedStyle(el.parentElement).display);
      if (!framed && !inColumns) return;
    }
    const inner = this.lines.splice(start);
    const run = runs.get(el);
    runs.delete(el);
    this.add(el, "group", nameOf(el, "group"), "", takesDrops ? ["drop zone"] : [], el.getBoundingClientRect(), place);
    for (const line of inner) {
      // The group takes the id that its first text had.
      if (run && line[0] === ids.get(el)) {
        line[0] = idOf(run[0]);
        runs.set(run[0], run);
      }
      line[1]++;
      this.lines.push(line);
    }
  }

  /** @param {Element} el @param {CSSStyleDeclaration} style @param {Place} place @param {Place} outer */
  role(el, style, place, outer) {
    const role = roleOf(el);
    if (role === "row") return this.rowRole(el);
    if (role === "table" && isSplitHeader(el)) return "";
    if (role === "image" && (outer.mute || !nameOf(el, role)))
      return !outer.mute && invitesPointer(el, style, outer) ? "clickable" : "";
    if (role || outer.mute || el === document.body || el.localName === "label") return role;
    if (outer.minor && el.matches("[role=gridcell], [role=columnheader]")) return "cell";
    if (invitesPointer(el, style, outer)) return "clickable";
    return isShape(el, style, place) ? "shape" : "";
  }

  /** A row of plain cells is one line of text. A table that lays out a page has no rows worth a line. @param {Element} row */
  rowRole(row) {
    if (row.querySelector(`${TABLE}, h1, h2, h3, h4, form`) || (row.textContent?.length ?? 0) > 2 * MAX_VALUE)
      return "";
    const plain = row.localName === "tr" && !row.hasAttribute("role") && !aboveListeners.has(row);
    // A row's text is what a screen reader would say, which may leave out words that are drawn.
    const special = `${NATIVE_CONTROLS}, [onclick], [contenteditable], img[alt], [aria-hidden], [aria-label]`;
    return plain && !row.querySelector(special) ? "plain row" : "row";
  }

  /** Adds an element's line, and says whether its children need lines too. @param {Element} el @param {string} role @param {Place} place */
  describe(el, role, place) {
    if (role === "plain row") {
      const text = rowText(el);
      if (text) this.add(el, "text", text, "", [], el.getBoundingClientRect(), place);
      return false;
    }
    let name = role === "cell" ? cellText(el) : nameOf(el, role);
    let value = role === "row" ? rowText(el) : currentValue(el, role);
    const states = statesOf(el, role);
    if (!name && (role === "shape" || el instanceof SVGElement))
      name = tidy(el.querySelector(":scope > title")?.textContent);
    if (!name && NAMED_BY_CONTENT.has(role)) name = generatedText(el);
    if (!name && (ICONS.has(role) || (role === "menu" && el.ariaExpanded !== null))) {
      name = role === "menu" ? firstLine(el) : guessName(el);
      if (name) states.push("name guessed");
    }
    if (!name && el.matches("input, select")) {
      name = filteredColumn(el);
      if (name) states.push("name guessed");
    }
    if (role === "row" && isFilterRow(el)) value = "";
    if (!value && NAMED_BY_CONTENT.has(role)) value = unsaidText(el, name);
    if (role === "shape") {
      const style = getComputedStyle(el);
      value = hexOf(el instanceof SVGElement ? style.fill : style.backgroundColor);
    }
    if (role === "clickable" && isDraggable(el, getComputedStyle(el))) states.push("draggable");
    if (role === "clickable" && listens(el, "drop")) states.push("drop zone");
    if (role === "table") states.push(...sizeStates(el));
    if (role === "clickable" && place.minor && repeatsResizer(el)) states.push("minor");
    // A card that can be clicked as a whole is not named by all that it holds.
    const isCard = NAMED_BY_CONTENT.has(role) && role !== "heading" && name.length > 160;
    const onlyALink = role === "heading" && tidy(el.querySelector("a[href]")?.textContent) === name;
    if (isCard) name = `${name.slice(0, 60)}…`;
    if (!onlyALink) {
      const box = role === "iframe" ? contentBox(el) : surfaceOf(el).getBoundingClientRect();
      if (role === "iframe") states.push(`at ${box.left} ${box.top}`);
      this.add(el, role, name, value, states, box, place);
      place.depth++;
    }
    place.mute = NAMED_BY_CONTENT.has(role) && !isCard;
    if (role === "cell" || role === "menu") place.said = name;
    // The row's own line says what its cells do.
    if (role !== "cell") place.minor = role === "row" && value !== "" && value.length <= MAX_VALUE;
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
    const popups = editorOf(el)?.popups;
    for (const popup of popups ? el.querySelectorAll(popups) : []) this.element(popup, place);
    if (role === "image") return el instanceof SVGElement;
    return !["textbox", "terminal", "iframe", "canvas", "video", "audio"].includes(role);
  }
}

/** @param {Element} el @param {CSSStyleDeclaration} style */
const isDraggable = (el, style) =>
  el.getAttribute("draggable") === "true" || /^(grab|move|ew-resize)$/.test(style.cursor);

/** Whether an element with no role is a control all the same. @param {Element} el @param {CSSStyleDeclaration} style @param {Place} outer */
function invitesPointer(el, style, outer) {
  if (el.hasAttribute("onclick") || el.getAttribute("draggable") === "true") return true;
  const cursor = style.cursor;
  if (cursor === "pointer" && !outer.pointer) {
    // Neighbours that inherit one pointer cursor are a control each, if each has its own listener.
    const parts = [...el.children];
    return parts.length < 2 || !parts.every((part) => listens(part, "click"));
  }
  const parent = drawnParent(el);
  const grabs = cursor !== "auto" && isDraggable(el, style) && parent && getComputedStyle(parent).cursor !== cursor;
  if (!grabs && !listens(el, "click") && !listens(el, "press")) return false;
  // A label listens on behalf of its control.
  if (el.id && parent?.querySelector(`[aria-labelledby~="${CSS.escape(el.id)}"]`)) return false;
  // A container listens on behalf of what it holds.
  if (aboveListeners.has(el) || (el.textContent?.length ?? 0) > 160) return false;
  if (el.querySelector(`${NATIVE_CONTROLS}, [role], [contenteditable], canvas, iframe, table, li`)) return false;
  const box = el.getBoundingClientRect();
  return box.width >= 4 && box.height >= 4 && box.height <= 200;
}

/** Whether an element is a part of a drawing, or one of several coloured boxes. @param {Element} el @param {CSSStyleDeclaration} style @param {Place} place */
function isShape(el, style, place) {
  const drawn = place.svg && place.svg.shapes > 0 && SHAPES.has(el.localName) && hexOf(style.fill) !== "";
  if (!drawn && (el.firstChild || el instanceof SVGElement || !isRepeated(el) || !hexOf(style.backgroundColor)))
    return false;
  const box = el.getBoundingClientRect();
  if (box.width < 8 || box.height < 8 || isEmpty(overlap(box, place.clip))) return false;
  if (drawn && place.svg) place.svg.shapes--;
  return true;
}

/**
 * Whether a node under aria-hidden or inert can be seen: it is in view, not clear, and under nothing foreign.
 * @param {Node} node @param {Box} seen @param {Element} root the element that has the attribute
 */
function isDrawn(node, seen, root) {
  const el = node instanceof Element ? node : drawnParent(node);
  if (!el?.checkVisibility({ opacityProperty: true }) || seen.right - seen.left < 2 || seen.bottom - seen.top < 2)
    return false;
  const hit = elementAt((seen.left + seen.right) / 2, (seen.top + seen.bottom) / 2);
  for (let up = hit; up && !drawnWithin(root, up); up = drawnParent(up)) {
    if (getComputedStyle(up).position === "fixed") return false;
  }
  return true;
}

const RENAMED = "[aria-label], [aria-labelledby], :has([aria-hidden], [aria-label])";

/** Is innerText, which does not pass through shadow roots and slots. @param {Element} el @returns {string} */
function drawnText(el) {
  return joinTexts(el, (inner) => (UNDRAWN.has(inner.localName) || inner.matches("select, textarea") ? "" : null));
}

/** The words that a control shows, if its name says something else. @param {Element} el @param {string} name */
function unsaidText(el, name) {
  let shown = "";
  if (el.shadowRoot || el.getRootNode() !== document) shown = tidy(drawnText(el));
  else if (el instanceof HTMLElement && (el.matches(RENAMED) || (el.localName === "button" && labelsOf(el).length > 0)))
    shown = tidy(el.innerText);
  if (!shown) return "";
  const bare = (/** @type {string} */ text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  return shown.length > 160 || bare(name).includes(bare(shown)) ? "" : shown;
}

/** The text that is selected, unless it is a password's. */
function selectedText() {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  if (focused && isPassword(focused)) return "";
  return String(editorSelection(focused) ?? getSelection() ?? "")
    .slice(0, MAX_VALUE)
    .toWellFormed();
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

/** Filters lines, so that one whose parent is dropped comes under that one's parent. @param {Line[]} lines @param {(line: Line) => boolean} wanted */
function keepLines(lines, wanted) {
  /** The depths that the kept lines around the present one had. @type {number[]} */
  const around = [];
  return lines.filter((line) => {
    while ((around.at(-1) ?? -1) >= line[1]) around.pop();
    if (!wanted(line)) return false;
    line[1] = around.push(line[1]) - 1;
    return true;
  });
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
 * @param {boolean} folds whether long lists give only what is near the view
 */
function outline(id, clip, limit, deep, folds) {
  telling = false; // A change after this reading must be told, however soon it comes.
  askProbe("listeners", 0);
  const screen = overlap(viewport(), clip ?? viewport());
  const modal = [...document.querySelectorAll("dialog:modal, [aria-modal=true]")].findLast((el) =>
    el.checkVisibility({ visibilityProperty: true, opacityProperty: true }),
  );
  const root = id ? nodeOf(id) : (document.body ?? document.documentElement);
  const outliner = new Outliner(screen, limit, deep);
  outliner.folds = folds;
  if (!folds) keptBlocks = null; // They must not undo what this reading finds.
  const place = { depth: 0, clip: screen, fixed: false, pointer: false, mute: false, shown: true, restyled: 0 };
  // The browser's viewer draws a PDF where no script can read it.
  if (document.contentType === "application/pdf") outliner.add(root, "canvas", "PDF", "", [], screen, place);
  else if (root instanceof Element) outliner.element(root, place);
  let lines = outliner.lines;
  if (modal && !id) {
    // A modal dialog's own lists and menus are often drawn outside it, and over it.
    const over = (/** @type {Line} */ line) => CONTROLS.has(line[2]) && !/covered|offscreen|hidden/.test(line[5]);
    lines = keepLines(lines, (line) => over(line) || drawnWithin(nodeOf(line[0]), modal));
  } else if (outliner.covered > 0 && hasOverlay()) {
    for (const line of outliner.away) line[5] += ",covered";
  }
  return {
    lines,
    title: document.title.toWellFormed(),
    url: location.href,
    cut: outliner.cut || outliner.lines.length >= limit,
    folded: outliner.folded,
    reused: outliner.reused,
    selection: selectedText(),
    focused: document.hasFocus(),
    parsed: document.readyState !== "loading",
    window: [screenX, screenY, outerWidth, outerHeight],
    width: innerWidth,
    height: innerHeight,
    zoom: devicePixelRatio,
  };
}
