// Guesses what an icon is called, from whatever else the page says about it.

const TOOLTIPS = ["title", "data-tooltip", "data-tooltip-content", "data-original-title", "data-title", "data-tip"];
const ICON_CLASS = /^(?:fa[srlb]?|bi|mdi|ti|ri|pi|ph|codicon|octicon|glyphicon|lucide|feather|.*icons?)[-_]+(.+)$/i;
/** Parts of classes and ids that say how a thing looks, and not what it is. */
const FILLER = words(
  "btn button icon icons svg img fw lg sm xs md xl solid regular light outline only wrapper container primary secondary default js ui el item",
);

/** The roles that are often only an icon. */
const ICONS = words("button link clickable tab menuitem");

/** The words that CSS draws before or after an element's content. An icon font's glyph is no word. @param {Element} el */
function generatedText(el) {
  const texts = ["::before", "::after"].map((part) => /^"(.*)"$/.exec(getComputedStyle(el, part).content)?.[1] ?? "");
  return tidy(texts.filter((text) => /[\p{L}\p{N}]/u.test(text)).join(" "));
}

/** A menu that opens by itself is known by what it shows while it is closed. @param {Element} el */
const firstLine = (el) => (el instanceof HTMLElement ? tidy(el.innerText.trim().split("\n")[0]).slice(0, 60) : "");

/** Turns an identifier such as zoomIn or zoom-in-btn into words. A generated one gives none. @param {string | null | undefined} identifier */
function wordsOf(identifier) {
  const parts = (identifier ?? "").replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  if (/[a-z]\d+[a-z]|\d[\da-f]{5}|[\da-f]{5}\d|[:«]/.test(parts)) return "";
  return parts
    .split(/[^\p{L}]+/u)
    .filter((part) => part.length > 1 && !FILLER.has(part))
    .slice(-4)
    .join(" ");
}

/** @param {string | null} address */
const fileWords = (address) =>
  address?.startsWith("data:")
    ? ""
    : wordsOf(
        address
          ?.replace(/\?.*/, "")
          .split(/[/#]/)
          .at(-1)
          ?.replace(/\.\w+$/, ""),
      );

/** A part's class often starts with that of its parent, as card-close does in a card. @param {Element} el */
function classWords(el) {
  const outer = [...(el.parentElement?.classList ?? [])];
  const own = (/** @type {string} */ name) => {
    const start = outer.find((other) => name.startsWith(`${other}-`) || name.startsWith(`${other}_`));
    return wordsOf(name.slice(start?.length)) || wordsOf(name);
  };
  return [...el.classList]
    .filter((name) => !name.endsWith("-root"))
    .map(own)
    .findLast(Boolean);
}

/** @param {Element} el */
function guessName(el) {
  const parts = [el, ...[...el.querySelectorAll("*")].slice(0, 8)];
  /** @type {((part: Element) => string | undefined)[]} */
  const sources = [
    (part) => tidy(TOOLTIPS.map((name) => part.getAttribute(name)).find(Boolean)),
    (part) => (part === el && !el.querySelector("style") ? tidy(el.textContent).slice(0, 60) : ""),
    (part) => (part === el ? wordsOf(el.id || el.getAttribute("data-action") || el.getAttribute("name")) : ""),
    (part) => (part === el ? tidy(el.getAttribute("data-color") ?? el.getAttribute("data-value")).slice(0, 60) : ""),
    (part) => wordsOf(part.getAttribute("data-icon") ?? part.getAttribute("data-testid")),
    (part) => [...part.classList].map((name) => wordsOf(ICON_CLASS.exec(name)?.[1])).find(Boolean),
    (part) => fileWords(part.getAttribute("src") ?? part.getAttribute("href") ?? part.getAttribute("xlink:href")),
    (part) => (part === el ? classWords(el) : ""),
  ];
  for (const source of sources) {
    const name = parts.map(source).find(Boolean);
    if (name) return name;
  }
  return "";
}
