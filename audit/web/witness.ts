// Runs in every page before the page's own scripts, put there over the audit's own connection to Chromium.
// It reports who received each input, and reads the page without any of Cubicle's code.

declare function auditReport(event: string): void;

const controls =
  "a[href], button, input, select, textarea, summary, [contenteditable=true], [role=button], [role=link], [role=checkbox], " +
  "[role=radio], [role=switch], [role=menuitem], [role=option], [role=tab], [role=treeitem], [role=combobox], [role=slider]";

/** Returns every text that could serve as an element's name. */
function labels(element: Element): string[] {
  const attributes = ["aria-label", "title", "alt", "placeholder", "data-tooltip-content", "value"];
  const ids = element.getAttribute("aria-labelledby")?.split(" ") ?? [];
  const ownText = [...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data);
  const own = (element as HTMLInputElement).labels; // On a form, this may be a field of that name.
  const texts = [
    ...attributes.map((name) => element.getAttribute(name)),
    ...(own instanceof NodeList ? [...own].map((label) => label.textContent) : []),
    ids.map((id) => document.getElementById(id)?.textContent).join(" "),
    ownText.join(" "),
    // biome-ignore lint/performance/useDomNodeTextContent: A control's hidden parts are no part of its name.
    element.matches(controls) ? (element as HTMLElement).innerText : element.textContent,
    element.matches(controls) ? element.querySelector("[alt]")?.getAttribute("alt") : "",
  ];
  return texts.filter((text): text is string => !!text?.trim() && text.length < 200);
}

function report(type: string, targets: EventTarget[]): void {
  const elements = targets.filter((target) => target instanceof Element).slice(0, 12);
  const path = elements.map((e) => ({ tag: e.localName, labels: labels(e), control: e.matches(controls) }));
  auditReport(JSON.stringify({ type, at: Date.now(), path }));
}

for (const type of ["pointerdown", "click", "focusin"]) {
  addEventListener(type, (event) => report(type, event.composedPath()), true);
}

// A field may be drawn by the box around it, which then takes its clicks.
function reportField(event: Event): void {
  const field = document.activeElement;
  const box = (event.target as Element).parentElement?.parentElement;
  if (field?.matches("input, textarea") && box?.contains(field) && !(event.target as Element).closest(controls)) {
    report("focusin", [field]);
  }
}
addEventListener("click", reportField, true);

const changes: number[] = [];
const noteChange = () => changes.push(Date.now()) > 2000 && changes.shift();
new MutationObserver(noteChange).observe(document, {
  subtree: true,
  childList: true,
  attributes: true,
  characterData: true,
});
for (const type of ["transitionend", "animationend", "scroll"]) addEventListener(type, noteChange, true);
new PerformanceObserver(noteChange).observe({ type: "resource" });

/** Reports whether a person could point at the middle of a box, and reach this element. */
function inSight(element: Element, box: DOMRect): boolean {
  if (
    box.width < 3 ||
    box.height < 3 ||
    !element.checkVisibility({ opacityProperty: true, visibilityProperty: true })
  ) {
    return false;
  }
  const hit = (element.getRootNode() as Document).elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  return element.contains(hit);
}

function* everyElement(root: ParentNode = document): Generator<Element> {
  for (const element of root.querySelectorAll("*")) {
    yield element;
    if (element.shadowRoot) yield* everyElement(element.shadowRoot);
  }
}

function fieldText(field: Element): string {
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) return field.value;
  const lines = field.querySelectorAll(":scope > :not(ol, ul), li");
  return [...lines].map((line) => line.textContent).join("\n") || field.textContent;
}

const fieldIds = new Map<Element, number>();

function read() {
  const texts: string[] = [];
  const fields: object[] = [];
  const reachable: string[][] = [];
  const range = document.createRange();
  let listOpen = false;
  for (const element of everyElement()) {
    listOpen ||= element.matches("select:open");
    if (element.matches("input:not([type=hidden], [type=checkbox], [type=radio]), textarea, [contenteditable=true]")) {
      if (!fieldIds.has(element)) fieldIds.set(element, fieldIds.size);
      const multiline = !(element instanceof HTMLInputElement);
      fields.push({ id: fieldIds.get(element), labels: labels(element), text: fieldText(element), multiline });
    }
    if (element.matches(controls) && inSight(element, element.getBoundingClientRect())) reachable.push(labels(element));
    for (const node of element.childNodes) {
      if (!(node instanceof Text) || !node.data.trim() || element.matches("textarea")) continue;
      range.selectNode(node);
      if (inSight(element, range.getBoundingClientRect())) texts.push(node.data.replace(/\s+/g, " ").trim());
    }
  }
  const state = (window as { state?: () => unknown }).state?.();
  const animating = document.getAnimations().some((animation) => animation.playState === "running");
  const editor = typeof state === "string" ? state : "";
  return {
    url: location.href,
    loaded: performance.timeOrigin,
    hidden: document.hidden,
    texts,
    fields,
    reachable,
    editor,
    changes,
    animating,
    listOpen,
  };
}

Object.assign(window, { auditRead: read });
