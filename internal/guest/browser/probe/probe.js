// Runs in the page's own world, before the page's scripts, to learn what only that world knows: the timers and frames
// that it asks for, the elements that listen for input, its closed shadow roots, its custom elements' roles, and calls of print. It adds no global,
// and wraps functions in proxies, which read as native code. It speaks to page/0-probe.js by events named CHANNEL.

/** @typedef {{cause: number, due: number, kind: string, round: number}} Timer */

const { apply } = Reflect;
const { addEventListener: listen, dispatchEvent: dispatch } = EventTarget.prototype;
// A page may replace these.
const { CustomEvent: Message, Element: NativeElement } = globalThis;
const { timeOrigin } = performance;
const elapsed = performance.now.bind(performance);
const source = Function.prototype.toString;

/** @param {EventTarget} target @param {string} topic @param {string | number} detail */
const send = (target, topic, detail) =>
  apply(dispatch, target, [new Message(CHANNEL + topic, { detail, composed: true })]);

/** @param {string} topic @param {(detail: number) => void} answer */
const onRequest = (topic, answer) =>
  apply(listen, window, [CHANNEL + topic, (/** @type {CustomEvent} */ event) => answer(event.detail)]);

/** @param {object} owner @param {string} name @param {(original: Function, self: unknown, args: unknown[]) => unknown} call */
function wrap(owner, name, call) {
  Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), { apply: call }));
}

/** @param {object} prototype @param {string} name @param {(self: unknown, value: unknown) => void} hear */
function onSet(prototype, name, hear) {
  const property = Object.getOwnPropertyDescriptor(prototype, name);
  if (!property) return;
  wrap(property, "set", (original, self, args) => {
    hear(self, args[0]);
    return apply(original, self, args);
  });
  Object.defineProperty(prototype, name, property);
}

// This alone among a field's properties changes neither an attribute, nor a style, nor the layout.
onSet(HTMLInputElement.prototype, "indeterminate", () => send(window, "changed", ""));

// Timers.

/** A timer that has run this many times in a row is a clock, a caret or a poll. */
const PERIODIC_ROUNDS = 3;
const MOST_KINDS = 1000;

/** @type {Map<string, Timer>} */
const timers = new Map();
/** The kinds of timer that were found to be periodic. @type {Set<string>} */
const periodic = new Set();
/** The ids of the frames that the page has asked for, those of an endless animation too. @type {Set<unknown>} */
const askedFrames = new Set();
/** The timer whose callback runs now. @type {Timer | null} */
let running = null;

/** Tells timers apart by their code, since a closure is a new function each time. @param {Function} callback @param {number} delay */
function kindOf(callback, delay) {
  const code = /** @type {string} */ (apply(source, callback, []));
  return `${delay} ${code.length} ${code.slice(0, 80)}`;
}

/** Keeps a timer current while the promises that it resolved go on, as in a loop around `await sleep()`. @param {Timer} timer */
async function linger(timer) {
  for (let turn = 0; turn < 8; turn++) await null;
  if (running === timer) running = null;
}

/** A frame, or a moment in which the page is idle, is expected within this time. */
const FRAME_MS = 16;

/** Each function that sets a timer, the one that cancels it, and the series that its ids are of. @type {[string, string, string][]} */
const SCHEDULERS = [
  ["setTimeout", "clearTimeout", "timer"],
  ["setInterval", "clearInterval", "timer"],
  ["requestAnimationFrame", "cancelAnimationFrame", "frame"],
  ["requestIdleCallback", "cancelIdleCallback", "idle"],
];

for (const [set, cancel, series] of SCHEDULERS) {
  wrap(window, set, (original, self, args) => {
    const [callback, wait] = args;
    if (typeof callback !== "function") return apply(original, self, args);
    const delay = series === "timer" ? Number(wait) || 0 : FRAME_MS;
    const now = timeOrigin + elapsed();
    const kind = kindOf(callback, delay);
    /** @type {Timer} */
    const timer = {
      cause: running?.cause ?? now,
      due: now + delay,
      kind,
      round: running?.kind === kind ? running.round : 0,
    };
    /** @this {unknown} @param {unknown[]} values */
    function run(...values) {
      timers.delete(series + id);
      if (series === "frame") askedFrames.delete(id);
      timer.round++;
      // A quick chain is work in slices, or an animation, and its end is worth the wait.
      if (timer.round >= PERIODIC_ROUNDS && delay >= 100 && periodic.size < MOST_KINDS) periodic.add(kind);
      running = timer;
      try {
        return apply(/** @type {Function} */ (callback), this, values);
      } finally {
        linger(timer);
      }
    }
    const id = apply(original, self, [run, ...args.slice(1)]);
    if (!periodic.has(kind) && timer.round < 50) timers.set(series + id, timer);
    if (series === "frame") askedFrames.add(id);
    return id;
  });
  wrap(window, cancel, (original, self, args) => {
    timers.delete(series + Number(args[0]));
    if (series === "frame") askedFrames.delete(Number(args[0]));
    return apply(original, self, args);
  });
}

/** A message to a worker may be waiting for its answer this long. Many have none. */
const ANSWER_MS = 300;
/** The workers that have not answered their latest message. @type {Map<unknown, {cause: number, until: number}>} */
const askedWorkers = new Map();

/** @this {unknown} */
function hearAnswer() {
  askedWorkers.delete(this);
}

wrap(Worker.prototype, "postMessage", (original, self, args) => {
  const now = timeOrigin + elapsed();
  apply(listen, self, ["message", hearAnswer]);
  for (const [worker, { until }] of askedWorkers) if (until < now) askedWorkers.delete(worker);
  askedWorkers.set(self, { cause: running?.cause ?? now, until: now + ANSWER_MS });
  return apply(original, self, args);
});

// Answers with the time at which the first timer is due of those that something after `since` caused, or 0.
onRequest("timers?", (since) => {
  let first = 0;
  for (const timer of timers.values()) {
    if (timer.cause >= since && (first === 0 || timer.due < first)) first = timer.due;
  }
  const now = timeOrigin + elapsed();
  for (const { cause, until } of askedWorkers.values()) {
    if (cause >= since && until > now) first = now;
  }
  send(window, "timers", first);
});

onRequest("frames?", () => send(window, "frames", askedFrames.size));

// Listeners.

/** Only a framework that takes every event at its root listens for dragexit. @type {Map<unknown, string>} */
const INTERESTS = new Map([
  ["click", "click"],
  ["dblclick", "click"],
  ["mousedown", "press"],
  ["pointerdown", "press"],
  ["drop", "drop"],
  ["dragover", "drop"],
  ["dragexit", "all"],
]);
const MOST_UNTOLD = 50_000;

/** An element is often given its listeners before it joins the page, where an event can reach our world. @type {[WeakRef<Element>, string][]} */
let untold = [];
/** Whether our world has heard that there are some. */
let announced = false;

/** @param {unknown} target @param {unknown} type */
function noteListener(target, type) {
  const interest = INTERESTS.get(type);
  if (!interest || !(target instanceof NativeElement)) return;
  if (untold.length >= MOST_UNTOLD) untold = untold.slice(MOST_UNTOLD / 2);
  untold.push([new WeakRef(target), interest]);
  if (!announced) send(window, "changed", "");
  announced = true;
}

wrap(EventTarget.prototype, "addEventListener", (original, self, args) => {
  noteListener(self, args[0]);
  return apply(original, self, args);
});

// React sets onclick on each element that has a handler, though it listens at the root.
for (const prototype of [HTMLElement.prototype, SVGElement.prototype]) {
  for (const type of ["click", "mousedown", "drop"]) {
    onSet(prototype, `on${type}`, (self, handler) => handler && noteListener(self, type));
  }
}

onRequest("listeners?", () => {
  announced = false;
  untold = untold.filter(([ref, interest]) => {
    const el = ref.deref();
    if (el?.isConnected) send(el, "listener", interest);
    return el && !el.isConnected;
  });
});

// Closed shadow roots. No event shows one to the outside, so a node that both worlds hold is put into it for a moment.

wrap(Element.prototype, "attachShadow", (original, self, args) => {
  const root = /** @type {ShadowRoot} */ (apply(original, self, args));
  if (root.mode === "closed") {
    const courier = document.createComment("");
    apply(dispatch, window, [new FocusEvent(`${CHANNEL}courier`, { relatedTarget: courier })]);
    root.append(courier);
    send(courier, "root", "");
    courier.remove();
  }
  return root;
});

// The roles and states that custom elements keep in their internals.

wrap(HTMLElement.prototype, "attachInternals", (original, self, args) => {
  const internals = /** @type {ElementInternals} */ (apply(original, self, args));
  const el = /** @type {Element} */ (self);
  const answer = (/** @type {CustomEvent} */ event) =>
    send(el, "internals", Reflect.get(internals, event.detail) ?? "");
  apply(listen, el, [`${CHANNEL}internals?`, answer]);
  send(window, "attached", "");
  return internals;
});

// The page's scripts stand still for as long as the print dialog is open, so it must be told beforehand.

wrap(window, "print", (original, self, args) => {
  send(window, "print", "printing");
  try {
    return apply(original, self, args);
  } finally {
    send(window, "print", "printed");
  }
});
