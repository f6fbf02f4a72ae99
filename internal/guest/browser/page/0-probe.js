// Hears what probe/probe.js learns in the page's own world, and says what the page is still doing.

/** @param {string} topic @param {number} detail */
const askProbe = (topic, detail) => dispatchEvent(new CustomEvent(`${CHANNEL}${topic}?`, { detail }));

/** What each element listens for: "click", "press", "drop" or "all". @type {WeakMap<Element, Set<string>>} */
const interests = new WeakMap();
/** The elements that have a descendant which listens for a click. @type {WeakSet<Element>} */
const aboveListeners = new WeakSet();

/** @param {Event} event */
function hearListener(event) {
  const el = event.composedPath()[0];
  if (!(el instanceof Element) || !(event instanceof CustomEvent)) return;
  interests.set(el, (interests.get(el) ?? new Set()).add(event.detail));
  noteChangeAt(el);
  if (event.detail !== "click") return;
  for (let up = drawnParent(el); up && !aboveListeners.has(up); up = drawnParent(up)) aboveListeners.add(up);
}
addEventListener(`${CHANNEL}listener`, hearListener, true);

/** Whether the element itself has a listener of a kind. @param {Element} el @param {"click" | "press" | "drop"} interest */
function listens(el, interest) {
  const own = interests.get(el);
  if (own?.has("all")) return false;
  return (own?.has(interest) ?? false) || el.hasAttribute(interest === "press" ? "onmousedown" : `on${interest}`);
}

/** @type {WeakMap<Element, ShadowRoot>} */
const closedRoots = new WeakMap();

/** @param {ShadowRoot} root */
function adoptRoot(root) {
  if (!hasClosedRoots) openClosedRoots();
  closedRoots.set(root.host, root);
  root.addEventListener(`${CHANNEL}listener`, hearListener, true);
}

addEventListener(`${CHANNEL}courier`, (event) => {
  const courier = event instanceof FocusEvent ? event.relatedTarget : null;
  courier?.addEventListener(`${CHANNEL}root`, () => {
    const root = courier instanceof Node ? courier.parentNode : null;
    if (root instanceof ShadowRoot) adoptRoot(root);
  });
});

/**
 * Gives a getter a second source. This world has prototypes of its own, so the page sees no difference.
 * @template {Node} T
 * @param {T} prototype @param {string} name @param {(node: T) => unknown} otherwise
 */
function extendGetter(prototype, name, otherwise) {
  const native = Object.getOwnPropertyDescriptor(prototype, name)?.get;
  Object.defineProperty(prototype, name, {
    get() {
      return native?.call(this) ?? otherwise(this) ?? null;
    },
  });
}

/** @param {Element | Text} node */
function closedSlot(node) {
  const slots = node.parentElement && closedRoots.get(node.parentElement)?.querySelectorAll("slot");
  return slots ? [...slots].find((slot) => slot.assignedNodes().includes(node)) : null;
}

let hasClosedRoots = false;

/** To our scripts, every shadow root is open. A page with no closed one is spared the slower getters. */
function openClosedRoots() {
  hasClosedRoots = true;
  extendGetter(Element.prototype, "shadowRoot", (el) => closedRoots.get(el));
  extendGetter(Element.prototype, "assignedSlot", closedSlot);
  extendGetter(Text.prototype, "assignedSlot", closedSlot);
}

/**
 * Sends a question to the page's world through an element, and returns the answer, if one comes at once.
 * @param {Element} el @param {Event} question @param {string} reply the answer's type @returns {string | undefined}
 */
function askAt(el, question, reply) {
  let answer;
  const hear = (/** @type {Event} */ event) => (answer = /** @type {CustomEvent} */ (event).detail);
  el.addEventListener(reply, hear);
  el.dispatchEvent(question);
  el.removeEventListener(reply, hear);
  return answer;
}

/** @param {Element} el */
const isCustom = (el) => el.localName.includes("-");

/** The custom elements that keep no role or state in their internals. @type {WeakSet<Element>} */
const withoutInternals = new WeakSet();

/** @param {Element} el @param {string} name */
function askInternals(el, name) {
  if (!isCustom(el) || withoutInternals.has(el)) return null;
  const value = askAt(el, new CustomEvent(`${CHANNEL}internals?`, { detail: name }), `${CHANNEL}internals`);
  if (value === undefined && el.matches(":defined")) withoutInternals.add(el);
  return value || null;
}

/** A custom element's own role and states show in no attribute. Other pages are spared the slower getters. */
function heedInternals() {
  for (const name of "role ariaLabel ariaChecked ariaPressed ariaSelected ariaExpanded ariaDisabled".split(" ")) {
    extendGetter(Element.prototype, name, (el) => askInternals(el, name));
  }
}
addEventListener(`${CHANNEL}attached`, heedInternals, { once: true });

addEventListener(`${CHANNEL}print`, (event) => event instanceof CustomEvent && tell(event.detail));

let timerDue = 0;
addEventListener(`${CHANNEL}timers`, (event) => {
  if (event instanceof CustomEvent) timerDue = event.detail;
});

let framesAsked = 0;
addEventListener(`${CHANNEL}frames`, (event) => {
  if (event instanceof CustomEvent) framesAsked = event.detail;
});

/** Whether the page has code to run by its next frame: a frame's own callback, or a timer set after a time. @param {number} since in Unix milliseconds */
function awaitsFrame(since) {
  const frameMS = 17;
  const { timer, animation } = pending(since);
  return framesAsked > 0 || animation !== null || (timer !== null && timer <= frameMS);
}

/** When the latest scroll began, until two frames have passed without one. A smooth scroll is no animation that the page lists. */
let scrollStart = 0;
let scrollCount = 0;

function noteScroll() {
  scrollStart ||= performance.now();
  const count = ++scrollCount;
  drawn().then(() => {
    if (count === scrollCount) scrollStart = 0;
  });
}

/**
 * Says in how many milliseconds the first timer is due, and the last animation ends, of those that began after a time.
 * Null means that there is none. It also says whether anything at all is still being drawn.
 * @param {number} since in Unix milliseconds
 */
function pending(since) {
  const now = performance.now();
  const age = Date.now() - since + 1;
  timerDue = 0;
  askProbe("timers", performance.timeOrigin + now - age);
  askProbe("frames", 0);
  let draws = framesAsked > 0;
  let animation = scrollStart > 0 && scrollStart >= now - age ? 0 : null;
  for (const each of watchedRoots().flatMap((root) => root.getAnimations())) {
    draws ||= each.playState === "running";
    const start = Number(each.startTime ?? now);
    const left = start + Number(each.effect?.getComputedTiming().endTime) - now;
    // A change of colour alone shows in no outline.
    const tint = each instanceof CSSTransition && /color|shadow|background|fill|stroke/.test(each.transitionProperty);
    if (each.playState === "running" && start >= now - age - 20 && Number.isFinite(left) && !tint)
      animation = Math.max(animation ?? 0, left);
  }
  return { timer: timerDue ? Math.max(timerDue - performance.timeOrigin - now, 0) : null, animation, draws };
}

/** Resolves at the next frame, before which the page is given all input that has reached its process. @returns {Promise<unknown>} */
const caughtUp = () =>
  new Promise((resolve) => {
    requestAnimationFrame(() => resolve(null));
    // A page that is out of sight is not drawn.
    setTimeout(resolve, document.hidden ? 0 : 500);
  });
