// The scripts of this folder run, in the order of their names, in a world of
// their own in every frame: they see the page's DOM, and the page cannot see them.
// This one says what a screen reader would call an element.

/** @type {Record<string, string>} */
const TAG_ROLES = {
  BUTTON: "button",
  SUMMARY: "button",
  TEXTAREA: "textbox",
  OPTION: "option",
  IMG: "image",
  CANVAS: "canvas",
  IFRAME: "iframe",
  FRAME: "iframe",
  H1: "heading",
  H2: "heading",
  H3: "heading",
  H4: "heading",
  H5: "heading",
  H6: "heading",
  PROGRESS: "progressbar",
  METER: "progressbar",
  DIALOG: "dialog",
  NAV: "navigation",
  FIELDSET: "group",
  TABLE: "table",
  TR: "row",
  VIDEO: "video",
  AUDIO: "audio",
  OUTPUT: "status",
};

/** @type {Record<string, string>} */
const INPUT_ROLES = {
  button: "button",
  submit: "button",
  reset: "button",
  image: "button",
  file: "button",
  color: "textbox",
  checkbox: "checkbox",
  radio: "radio",
  range: "slider",
  number: "spinbutton",
  password: "password",
  hidden: "",
};

/** @type {Record<string, string>} */
const ARIA_ROLES = {
  img: "image",
  searchbox: "textbox",
  listbox: "list",
  menuitemcheckbox: "menuitem",
  menuitemradio: "menuitem",
  alertdialog: "dialog",
  radiogroup: "group",
  grid: "table",
  treegrid: "table",
};

/** @param {string} text */
const words = (text) => new Set(text.split(" "));

/** Roles that take input. */
const CONTROLS = words(
  "button link checkbox radio switch textbox password spinbutton slider combobox option tab menuitem treeitem clickable",
);
/** Roles whose content is their name. */
const NAMED_BY_CONTENT = words("button link checkbox radio switch option tab menuitem treeitem heading clickable");
/** The other roles that an outline shows. */
const LANDMARKS = words(
  "heading image canvas iframe progressbar dialog navigation group table row video audio status alert list menu menubar tablist tree toolbar",
);

/** A field stays a password when the page offers to show it. @type {WeakSet<Element>} */
const passwords = new WeakSet();
new MutationObserver((changes) => {
  for (const change of changes) {
    if (change.oldValue?.toLowerCase() === "password" && change.target instanceof Element) passwords.add(change.target);
  }
}).observe(document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });

/** @param {Element} el */
function isPassword(el) {
  if (!(el instanceof HTMLInputElement)) return passwords.has(el);
  // Drop-downs claim to be a new password, to keep the browser's suggestions away.
  if (el.type === "password" || (el.autocomplete.endsWith("-password") && !isListField(el))) passwords.add(el);
  return passwords.has(el);
}

/** @param {Element} el @returns {string} "" for an element that only holds others */
function roleOf(el) {
  if (isPassword(el)) return "password";
  const editor = editorOf(el);
  if (editor) return editor.role;
  const given = el.role?.trim().toLowerCase().split(/\s+/)[0];
  if (given) {
    const role = ARIA_ROLES[given] ?? given;
    if (given !== "list" && (CONTROLS.has(role) || LANDMARKS.has(role))) return role;
  }
  if (el instanceof HTMLInputElement) return INPUT_ROLES[el.type] ?? (isListField(el) ? "combobox" : "textbox");
  if (el instanceof HTMLSelectElement) return el.multiple || el.size > 1 ? "list" : "combobox";
  if (el.localName === "a") return el.hasAttribute("href") ? "link" : "";
  if (el instanceof HTMLElement && el.isContentEditable && !el.parentElement?.isContentEditable) return "textbox";
  return given === "presentation" || given === "none" ? "" : (TAG_ROLES[el.tagName] ?? "");
}

/** The nodes that are drawn inside a node, through shadow roots and slots. @param {Element} el @returns {Iterable<Node>} */
function drawnChildren(el) {
  if (el instanceof HTMLSlotElement && el.assignedNodes().length > 0) return el.assignedNodes();
  if (el instanceof HTMLDetailsElement && !el.open) return el.querySelectorAll(":scope > summary");
  return (el.shadowRoot ?? el).childNodes;
}

/** @param {Node} node @returns {Element | null} */
function drawnParent(node) {
  const slot = node instanceof Element || node instanceof Text ? node.assignedSlot : null;
  return slot ?? (node.parentNode instanceof ShadowRoot ? node.parentNode.host : node.parentElement);
}

/** @param {Node | null} node @param {Node} ancestor */
function drawnWithin(node, ancestor) {
  while (node && node !== ancestor) node = drawnParent(node);
  return node !== null;
}

/** @param {string | null | undefined} text */
const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim();

/**
 * Joins the texts that are drawn in an element, with spaces around each block.
 * @param {Element} el
 * @param {(inner: Element) => string | null} standIn gives the text that takes an inner element's place, or null for its own
 * @returns {string}
 */
function joinTexts(el, standIn) {
  let text = "";
  for (const child of drawnChildren(el)) {
    if (child instanceof Text) text += child.data;
    if (!(child instanceof Element)) continue;
    const given = standIn(child);
    if (given === "") continue;
    const style = getComputedStyle(child);
    if (style.display === "none" || style.visibility === "hidden") continue;
    const gap = style.display === "inline" ? "" : " ";
    text += given ?? gap + joinTexts(child, standIn) + gap;
  }
  return text;
}

/** What a screen reader says of an element's content. The content of a field is never part of it. @param {Element} el */
function contentOf(el) {
  return joinTexts(el, (inner) => {
    if (inner.getAttribute("aria-hidden") === "true") return "";
    if (inner.matches("input, select, textarea, style, script")) return "";
    const label = inner.getAttribute("aria-label") ?? inner.getAttribute("alt");
    return label !== null || inner.localName === "br" ? ` ${label ?? ""} ` : null;
  });
}

/** A page labels a custom element, and not the field within it. @param {Element} el @returns {Element[]} */
function labelsOf(el) {
  if (isCustom(el)) {
    const root = /** @type {ParentNode} */ (el.getRootNode());
    const others = el.id ? root.querySelectorAll(`label[for="${CSS.escape(el.id)}"]`) : [];
    return [...new Set([el.closest("label"), ...others])].filter(
      /** @returns {label is Element} */ (label) => label instanceof HTMLLabelElement && label.control === el,
    );
  }
  if (!("labels" in el && el.labels instanceof NodeList)) return [];
  const own = [...el.labels].filter((label) => label instanceof Element);
  const root = own.length === 0 && el instanceof HTMLInputElement ? el.getRootNode() : null;
  return root instanceof ShadowRoot ? labelsOf(root.host) : own;
}

/** @type {Record<string, string>} */
const BUTTON_NAMES = { submit: "Submit", reset: "Reset", file: "Choose File", button: "", image: "" };

/** @param {Element} el @param {string} role */
function nameOf(el, role) {
  const root = /** @type {Document | ShadowRoot} */ (el.getRootNode());
  const labellers =
    el
      .getAttribute("aria-labelledby")
      ?.split(/\s+/)
      .flatMap((id) => root.getElementById(id) ?? []) ?? [];
  // A drop-down's button is labelled by its own choice too, which is its value.
  const outer = el.ariaHasPopup === "listbox" ? labellers.filter((labeller) => !el.contains(labeller)) : [];
  const replaced = role === "combobox" || role === "textbox" ? fieldBehind(el) : null;
  const caption = el.matches("fieldset, table") ? el.querySelector(":scope > legend, :scope > caption") : null;
  return (
    (replaced ? tidy(labelsOf(replaced).map(contentOf).join(" ")) : "") ||
    tidy((outer.length > 0 ? outer : labellers).map(contentOf).join(" ")) ||
    tidy(el.ariaLabel ?? keyTaker(el).getAttribute("aria-label")) ||
    tidy(labelsOf(el).map(contentOf).join(" ")) ||
    tidy(el.getAttribute("alt")) ||
    (el instanceof HTMLInputElement && el.type in BUTTON_NAMES
      ? tidy(el.type === "file" ? "" : el.value) || (BUTTON_NAMES[el.type] ?? "")
      : "") ||
    (el instanceof HTMLOptionElement ? tidy(el.label) : "") ||
    (NAMED_BY_CONTENT.has(role) ? tidy(contentOf(el)) : "") ||
    (caption ? tidy(contentOf(caption)) : "") ||
    tidy(el.getAttribute("title")) ||
    tidy(el.getAttribute("placeholder") ?? el.getAttribute("aria-placeholder"))
  );
}

/** @param {Element} el @param {string} role @returns {string} */
function currentValue(el, role) {
  const editor = editorOf(el);
  if (editor) return editorText(el, editor);
  if (el instanceof HTMLInputElement) {
    if (role === "password") return el.value ? "••••••••" : "";
    if (el.type === "file") return [...(el.files ?? [])].map((file) => file.name).join(", ");
    return NAMED_BY_CONTENT.has(role) ? "" : el.value;
  }
  if (el instanceof HTMLSelectElement) return [...el.selectedOptions].map((option) => option.label).join(", ");
  if (el instanceof HTMLTextAreaElement || el instanceof HTMLProgressElement || el instanceof HTMLMeterElement)
    return String(el.value);
  if (el instanceof HTMLElement && el.isContentEditable && role === "textbox") return new RichText(el).text.trimEnd();
  // A list that a script draws often keeps its choice in the one that it replaces.
  const native = role === "combobox" ? el.querySelector("select") : null;
  if (native) return currentValue(native, role);
  if (el instanceof HTMLElement && (role === "textbox" || role === "combobox")) return el.innerText.trimEnd();
  return el.getAttribute("aria-valuetext") ?? el.getAttribute("aria-valuenow") ?? "";
}

/** Words that the Go side turns into states, or shows as they are. @param {Element} el @param {string} role */
function statesOf(el, role) {
  if (editorOf(el)) return editorStates(el);
  const states = [];
  const input = el instanceof HTMLInputElement ? el : null;
  const field = input ?? (el instanceof HTMLTextAreaElement ? el : null);
  const toggles = input?.type === "checkbox" || input?.type === "radio";
  // A switch may keep its state only where a screen reader looks.
  const isOn = input?.checked || (role === "switch" && el.ariaChecked === "true");
  const ticked = input?.indeterminate || el.ariaChecked === "mixed" ? "mixed" : String(isOn);
  const checked = toggles ? ticked : (el.ariaChecked ?? el.ariaPressed);
  const details =
    el.localName === "summary" && el.parentElement instanceof HTMLDetailsElement ? el.parentElement : null;
  const expanded = details ? String(details.open) : (el.ariaExpanded ?? listShows(el));
  if (checked !== null) states.push("checkable");
  if (checked === "true" || checked === "mixed") states.push(checked === "true" ? "checked" : "mixed");
  if (expanded !== null) states.push(expanded === "true" ? "expanded" : "collapsed");
  if (el.ariaSelected === "true" || (el instanceof HTMLOptionElement && el.selected)) states.push("selected");
  // In a list that takes one choice, "selected" may only mean that the keyboard is on it.
  if (role === "option" && checked === null && el.matches("[aria-multiselectable=true] [aria-selected=true]"))
    states.push("checked");
  if (el.ariaCurrent && el.ariaCurrent !== "false") states.push("current");
  if (el.matches(":focus")) states.push("focused");
  if (el.matches(":disabled") || el.ariaDisabled === "true") states.push("disabled");
  if (
    field
      ? !field.readOnly && !NAMED_BY_CONTENT.has(role) && role !== "slider"
      : el instanceof HTMLElement && el.isContentEditable
  )
    states.push("editable");
  if (role === "heading")
    states.push(`level ${el.ariaLevel ?? (/^H\d$/.test(el.tagName) ? el.tagName.slice(1) : "2")}`);
  if (input && /^(file|date|time|month|week|color|datetime-local)$/.test(input.type)) states.push(input.type);
  if (field?.maxLength === 1) states.push("one character");
  if (el.hasAttribute("required") || el.ariaRequired === "true") states.push("required");
  if (el.ariaInvalid === "true" || (field?.matches(":user-invalid") ?? false)) states.push("invalid");
  return states;
}
