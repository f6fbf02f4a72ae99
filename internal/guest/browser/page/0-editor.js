// Code editors and terminals draw only the lines in view, and keep their text in objects of the page's own world.
// The files named 0-editor* run in both worlds: each teaches the reading and writing of one such widget.

/** A text and its selection, in UTF-16 units. Lines end with \n. @typedef {{text: string, start: number, end: number, readOnly: boolean}} EditorState */

/**
 * @typedef {object} Editor
 * @property {string} selector the element that stands for the widget
 * @property {string} role
 * @property {string} input the element that takes its keys
 * @property {string} lines the lines that it has drawn
 * @property {string} [margin] its line numbers and marks, if they lie outside the widget's element
 * @property {string} [popups] its suggestions, search box and the like
 * @property {(el: any) => any} [instanceOf] the widget's object, if the page lets it be found
 * @property {string} [method] a method that only such objects have, by which they are found on the heap
 * @property {(instance: any) => Element | null | undefined} elementOf
 * @property {(instance: any) => EditorState} read
 * @property {(instance: any, start: number, end: number) => void} [select]
 * @property {(instance: any, text: string) => void} [insert] replaces the selection, as one step of undo
 * @property {(instance: any, changed: () => void) => void} [watch] for a widget that changes without its elements changing
 */

/** @type {Editor[]} */
const editors = [];

/** The two worlds talk by these events, which are dispatched at once. */
const EDITOR_REQUEST = "cubicle-editor-request";
const EDITOR_REPLY = "cubicle-editor-reply";
const EDITOR_CHANGE = "cubicle-editor-change";

/** Rows and columns count from 0. @param {string} text @param {number} offset */
function positionAt(text, offset) {
  const lines = text.slice(0, offset).split("\n");
  return { row: lines.length - 1, column: lines.at(-1)?.length ?? 0 };
}

/** @param {string} text @param {number} row @param {number} column */
const offsetAt = (text, row, column) => text.split("\n", row).reduce((sum, line) => sum + line.length + 1, column);

/** Runs in the page's world, and has a widget answer requests. @param {Editor} editor @param {any} instance */
function serveEditor(editor, instance) {
  // Monaco replaces its element with each file that it shows, and keeps the parent.
  const holder = editor.elementOf(instance)?.parentNode;
  holder?.addEventListener(EDITOR_REQUEST, (event) => {
    const el = editor.elementOf(instance);
    if (!el || event.target !== el || !(event instanceof CustomEvent)) return;
    event.stopImmediatePropagation();
    const { select, insert } = JSON.parse(event.detail);
    if (select) editor.select?.(instance, select[0], select[1]);
    if (insert !== undefined && !editor.read(instance).readOnly) editor.insert?.(instance, insert);
    el.dispatchEvent(new CustomEvent(EDITOR_REPLY, { detail: JSON.stringify(editor.read(instance)) }));
  });
  editor.watch?.(instance, () => document.dispatchEvent(new Event(EDITOR_CHANGE)));
}

/** Serves the widgets whose objects the page offers, and reports whether el is one of them. @param {Element} el */
function serveOfferedEditors(el) {
  let served = false;
  for (const editor of editors) {
    for (const other of new Set([el, ...document.querySelectorAll(editor.selector)])) {
      const instance = other.matches(editor.selector) && editor.instanceOf?.(other);
      if (instance) serveEditor(editor, instance);
      if (instance && other === el) served = true;
    }
  }
  return served;
}

/** Serves the widgets among all the page's objects. @param {object[]} objects */
function serveEditorsAmong(objects) {
  /** @type {Map<object, Editor | undefined>} */
  const kinds = new Map();
  /** @param {object | null} prototype @returns {Editor | undefined} */
  const kindOf = (prototype) => {
    if (!prototype) return undefined;
    if (!kinds.has(prototype)) {
      const own = editors.find((editor) => editor.method && Object.hasOwn(prototype, editor.method));
      kinds.set(prototype, own ?? kindOf(Object.getPrototypeOf(prototype)));
    }
    return kinds.get(prototype);
  };
  for (const object of objects) {
    try {
      const editor = kindOf(Object.getPrototypeOf(object));
      if (editor?.elementOf(object)?.matches(editor.selector) && editor.read(object)) serveEditor(editor, object);
    } catch {
      // It only looks like one: a subclass's prototype, or a widget that was disposed of.
    }
  }
}
