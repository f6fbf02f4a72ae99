// Follows the real pointer: whether it has come to the element, and who gets its press.

/** Taken says that the frame got the event. Instead names what it hit, if that is not the element. @typedef {{taken: boolean, instead?: string}} Verdict */
/** What a point lies on: the element's own part, a passive control within it, or any other. @typedef {"own" | "passive" | "shared"} Part */
/** @typedef {{id: number, el: Element, point: Point, part: Part, parent: Element | null, box: DOMRect, since: number, mutations: number}} Expectation */

/** The element that the pointer is on its way to. @type {Expectation | null} */
let expected = null;
/** Where the pointer came to, once it is near the expected point. @type {Point | null} */
let arrived = null;
/** Until this time, the next press is checked. */
let guardedUntil = 0;
/** @type {Verdict | null} */
let received = null;
let released = false;
/** The events of a press that missed are kept from the page, until the pointer moves on. */
let swallowing = false;
/** Wakes the call that waits for an event. */
let wake = () => {};
/** The browser's own drag and drop, from its start. @type {{el: Element, parent: Element | null, next: Element | null, effect?: string} | null} */
let carried = null;

/** @param {number} id @param {Element} el @param {Point} point @param {Part} part */
function expectPointer(id, el, point, part) {
  expected = {
    id,
    el,
    point,
    part,
    parent: drawnParent(el),
    box: el.getBoundingClientRect(),
    since: Date.now(),
    mutations,
  };
  arrived = null;
  received = null;
  released = false;
  guardedUntil = 0;
  swallowing = false;
  followPointer(); // document.open() removes every listener.
}

/** Says what a hit is if it is not the expected element, or else "". @param {Element | null} hit */
function missOf(hit) {
  if (!expected || !hit) return "nothing";
  const { id, el, part, parent, box } = expected;
  if (!el.isConnected) {
    // An icon may give way to another picture of itself when the pointer comes.
    const sameSize = Math.abs(hit.getBoundingClientRect().width - box.width) <= 4;
    return !el.textContent?.trim() && !ids.has(hit) && drawnWithin(hit, parent ?? el) && sameSize
      ? ""
      : describeCover(hit);
  }
  const node = nodes.get(id)?.deref();
  if (node && idOf(node) !== id) return "a row that shows another record";
  const allowed = part === "shared" || (part === "passive" && isPassive(hit, el));
  const other = reaches(hit, el) ? !allowed && innerControl(hit, el) : hit;
  return other ? describeCover(other) : "";
}

/** @param {PointerEvent} event */
function onMove(event) {
  if (!event.isTrusted || !expected) return;
  const near = Math.hypot(event.clientX - expected.point.x, event.clientY - expected.point.y) <= 4;
  swallowing &&= near;
  if (!near) return;
  arrived = { x: event.clientX, y: event.clientY };
  wake();
}

/** @param {MouseEvent} event */
function onButton(event) {
  if (!event.isTrusted) return;
  if (event.type === "pointerdown" && performance.now() < guardedUntil) {
    guardedUntil = 0;
    received = { taken: true, instead: missOf(elementAt(event.clientX, event.clientY)) };
    swallowing = received.instead !== "";
    wake();
  }
  if (event.type === "pointerup" && received) {
    released = true;
    wake();
  }
  if (!swallowing) return;
  event.stopImmediatePropagation();
  // After a cancelled pointerdown there would be no mousedown, and so no way to keep the focus where it is.
  if (event.type !== "pointerdown") event.preventDefault();
}

/** @param {DragEvent} event */
function onDrag(event) {
  const el = event.target;
  if (event.type === "dragstart" && el instanceof Element) {
    carried = { el, parent: el.parentElement, next: el.nextElementSibling };
  } else if (carried && event.dataTransfer) {
    carried.effect = event.dataTransfer.dropEffect;
  }
}

/** The latest event of a drag over the frame. @type {DragEvent | null} */
let draggedOver = null;

/** @param {DragEvent} event */
function onDragOver(event) {
  draggedOver = event;
}

/** Whether the page has said that it would take the drop. An editor takes one without saying so. */
function dropWelcome() {
  const event = draggedOver;
  draggedOver = null;
  return (
    event !== null &&
    (event.defaultPrevented || (event.target instanceof HTMLElement && event.target.isContentEditable))
  );
}

function followPointer() {
  addEventListener("pointermove", onMove, true);
  for (const type of /** @type {const} */ ([
    "pointerdown",
    "mousedown",
    "pointerup",
    "mouseup",
    "click",
    "auxclick",
    "dblclick",
    "contextmenu",
  ]))
    addEventListener(type, onButton, true);
  addEventListener("dragover", onDragOver, true);
  addEventListener("dragstart", onDrag, true);
  addEventListener("dragend", onDrag, true);
}
followPointer();

/** Whether listeners run at all. In a sandbox without scripts they do not, nor do timers. */
function hearsEvents() {
  let heard = false;
  const target = new EventTarget();
  target.addEventListener("test", () => (heard = true));
  target.dispatchEvent(new Event("test"));
  return heard;
}

/** Whether the pointer's events over the expected element pass this frame by. */
const isDeaf = () =>
  !hearsEvents() ||
  document.pointerLockElement !== null ||
  (expected?.el.matches("iframe, frame, embed, object") ?? true);

/** Resolves once the page has handled the moves that it has got, which it does at the start of a frame. @returns {Promise<unknown>} */
function nextFrame() {
  return new Promise((resolve) => {
    if (!hearsEvents() || document.hidden) resolve(null);
    requestAnimationFrame(() => setTimeout(resolve));
  });
}

/** Waits until something has happened, or the page has had 100 ms and two frames for it. @param {() => unknown} happened @returns {Promise<unknown>} */
function eventually(happened) {
  return new Promise((resolve) => {
    wake = () => happened() && resolve(null);
    wake();
    setTimeout(() => happened() || nextFrame().then(nextFrame).then(resolve), 100);
  });
}

/** Resolves once the page has answered an event at the expected element. Only a page that has stirred needs a frame for that. */
async function reacted() {
  // Frameworks draw in a task of their own after the event.
  await new Promise((resolve) => setTimeout(resolve));
  if (!expected || expected.mutations !== mutations || awaitsFrame(expected.since)) await nextFrame();
}

/** Waits for the pointer and for the page's answer to it, and tests the very point again. @param {boolean} guard whether a press follows @returns {Promise<Verdict>} */
async function arrive(guard) {
  if (isDeaf()) return { taken: true };
  await eventually(() => arrived);
  if (!arrived) return { taken: false };
  await reacted();
  const instead = missOf(elementAt(arrived.x, arrived.y));
  if (guard && !instead) guardedUntil = performance.now() + 10_000;
  carried = null;
  return { taken: true, instead };
}

/** Waits for the press that arrive has prepared for. @returns {Promise<Verdict>} */
async function receipt() {
  if (isDeaf() && !received) return { taken: true };
  await eventually(() => received);
  return received ?? { taken: false };
}

/** Waits for the end of the press that was received, and for the page's answer. It reports whether the end came. */
async function release() {
  if (!received) return false;
  await eventually(() => released);
  await reacted();
  return released;
}

/** Whether the browser's own drag ended with nobody taking the drop, and with the element where it was. */
function dropRefused() {
  if (!carried) return false;
  const { el, parent, next, effect } = carried;
  return effect === "none" && el.parentElement === parent && el.nextElementSibling === next;
}

/** The box of the row or card that an element is part of, and whether its neighbours stand beside it. @param {number} id @param {boolean} isFrame */
function extent(id, isFrame) {
  const el = elementOf(id);
  if (isFrame) return contentBox(el);
  let row = el;
  for (let up = /** @type {Element | null} */ (el); up && up !== document.body; up = drawnParent(up)) {
    if (!up.matches(`${ROWS}, [draggable=true]:not(a, img)`) && !(standsInList(up) && up.textContent?.trim())) continue;
    row = up;
    break;
  }
  const { left, top, right, bottom } = row.getBoundingClientRect();
  const across = [row.previousElementSibling, row.nextElementSibling].some((other) => {
    const box = other?.getBoundingClientRect();
    return (
      box &&
      !isEmpty(box) &&
      box.top < bottom - 4 &&
      box.bottom > top + 4 &&
      (box.left >= right - 4 || box.right <= left + 4)
    );
  });
  return { left, top, right, bottom, across };
}
