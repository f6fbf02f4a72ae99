// Reads, selects and inserts the text of fields: inputs, rich text and the widgets of 0-editor.js.

const ANY_EDITOR = editors.map((editor) => editor.selector).join();

/** Each editor is known by its class. @param {Element} el */
function editorOf(el) {
  return el.className && el.matches(ANY_EDITOR) ? editors.find((editor) => el.matches(editor.selector)) : undefined;
}

/** The element that takes a field's keys. @param {Element} el */
function keyTaker(el) {
  const editor = editorOf(el);
  return (editor && !el.matches(editor.input) && el.querySelector(editor.input)) || el;
}

/** The widgets that the page's world was asked to serve. @type {WeakSet<Element>} */
const introduced = new WeakSet();

/**
 * Sends a request to a widget, and returns its state afterwards, or null if it does not answer.
 * The first time, it throws an error on which the Go side has the widget served, and calls again.
 * @param {Element} el @param {{select?: number[], insert?: string}} request @returns {EditorState | null}
 */
function askEditor(el, request = {}) {
  const question = new CustomEvent(EDITOR_REQUEST, { bubbles: true, detail: JSON.stringify(request) });
  const state = JSON.parse(askAt(el, question, EDITOR_REPLY) ?? "null");
  if (state || introduced.has(el)) return state;
  introduced.add(el);
  throw new Error(`cubicle: editor ${idOf(el)}`);
}

/** A widget's text or, if it does not answer, the lines that it has drawn. @param {Element} el @param {Editor} editor */
function editorText(el, editor) {
  const state = askEditor(el);
  if (state) return String(state.text);
  const lines = [...el.querySelectorAll(editor.lines)];
  lines.sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top);
  return lines.map((line) => line.textContent.replaceAll("\u00a0", " ").trimEnd()).join("\n");
}

/** What is selected in the widget that has the keyboard, which may draw that itself. @param {Element | null} focused */
function editorSelection(focused) {
  const el = focused?.closest(ANY_EDITOR);
  const state = el && keyTaker(el) === focused ? askEditor(el) : null;
  return state && state.start >= 0 ? String(state.text).slice(state.start, state.end) : null;
}

/** @param {Element} el @returns {string[]} */
function editorStates(el) {
  const states = keyTaker(el).matches(":focus") ? ["focused"] : [];
  if (editorOf(el)?.role === "textbox" && !askEditor(el)?.readOnly) states.push("editable");
  return states;
}

/** @param {Element} el @returns {el is HTMLInputElement | HTMLTextAreaElement} */
const isTextControl = (el) => el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement;

/** An editor that draws its own text takes keys through a field that cannot be seen. @param {Element} el */
const isProxy = (el) =>
  el instanceof HTMLTextAreaElement && (getComputedStyle(el).opacity === "0" || el.offsetWidth * el.offsetHeight < 50);

/** @param {Element} el @returns {{text: string, start: number, end: number}} */
function textState(el) {
  if (isTextControl(el)) return { text: el.value, start: el.selectionStart ?? -1, end: el.selectionEnd ?? -1 };
  if (editorOf(el)) {
    const state = askEditor(el);
    if (!state) throw cannot();
    return state;
  }
  const rich = new RichText(el);
  return { text: rich.text, ...rich.selection() };
}

/** Gives a desktop.Contents, whose offsets count characters. @param {number} id */
function fieldContents(id) {
  const el = elementOf(id);
  const { text, start, end } = textState(el);
  const characters = (/** @type {number} */ units) => (units < 0 ? -1 : [...text.slice(0, units)].length);
  return {
    text: isPassword(el) ? "•".repeat(characters(text.length)) : text.toWellFormed(),
    start: characters(start),
    end: characters(end),
    multiline: !(el instanceof HTMLInputElement) && el.ariaMultiLine !== "false",
    proxy: isProxy(el),
    focused: document.hasFocus() && keyTaker(el).matches(":focus-within"),
  };
}

/** @param {number} id @param {number} first @param {number} last in characters */
function selectCharacters(id, first, last) {
  const el = elementOf(id);
  if (isProxy(el)) throw cannot();
  const { text, start: caret } = textState(el);
  const start = [...text].slice(0, first).join("").length;
  const end = [...text].slice(0, last).join("").length;
  const whole = start === 0 && end === text.length;
  if (editorOf(el)) {
    askEditor(el, { select: [start, end] });
  } else if (isTextControl(el) && whole) {
    el.select();
  } else if (isTextControl(el)) {
    if (caret < 0) throw cannot(); // As in a field for a number or an e-mail address.
    el.setSelectionRange(start, end);
  } else {
    if (whole && text) getSelection()?.selectAllChildren(el);
    else new RichText(el).select(start, end);
    return drawn(); // An editor learns of the selection by an event.
  }
  return null;
}

/** ProseMirror drops the empty lines of plain text, but takes its own kind of markup as it is. @param {string} text */
function paragraphsOf(text) {
  const holder = document.createElement("div");
  for (const line of text.split("\n")) holder.appendChild(document.createElement("p")).textContent = line;
  holder.firstElementChild?.setAttribute("data-pm-slice", "1 1 []");
  return holder.innerHTML;
}

/** Puts text in place of the selection, or returns false to leave that to the browser. @param {number} id @param {string} text */
function insertInto(id, text) {
  const el = elementOf(id);
  if (editorOf(el) && askEditor(el, { insert: text })) return true;
  focusOn(id);
  if (!isProxy(el) && !editorOf(el) && (isTextControl(el) || !text.includes("\n"))) return false;
  // An editor that keeps a model of its own takes several lines only as a paste. The clipboard is not touched.
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  if (el.matches(".ProseMirror")) clipboardData.setData("text/html", paragraphsOf(text));
  const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true });
  if (!keyTaker(el).dispatchEvent(paste)) return true;
  // An editor that leaves a paste to the browser may have set a place to catch it in, and looks there at once.
  return !isProxy(el) && !editorOf(el) && document.execCommand("insertText", false, text);
}
