// Tells the agent when the frame changes, comes forward or goes to the back.

/** The browser adds cubicleHears to this world. @param {string} what */
const tell = (what) => /** @type {{cubicleHears?: (what: string) => void}} */ (globalThis).cubicleHears?.(what);

let telling = false;
/** @param {Event} [event] */
function changed(event) {
  noteChangeAt(event?.composedPath()[0]);
  if (telling) return;
  telling = true;
  tell("changed");
  setTimeout(() => (telling = false), 10);
}

/** Counts the batches of changes to the frame's elements. */
let mutations = 0;
const observer = new MutationObserver((changes) => {
  mutations++;
  noteMutations(changes);
  changed();
});
/** @type {WeakSet<Node>} */
const watched = new WeakSet();

/** @type {WeakRef<Document | ShadowRoot>[]} */
let roots = [];

/** Changes, animations and most events stay within their shadow root, so each is watched by itself. @param {Document | ShadowRoot} root */
function watch(root) {
  if (watched.has(root)) return;
  watched.add(root);
  roots.push(new WeakRef(root));
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  const listener = root === document ? window : root;
  for (const type of ["change", "scroll", "toggle"]) listener.addEventListener(type, changed, true);
  listener.addEventListener("scroll", noteScroll, true);
}

function watchedRoots() {
  roots = roots.filter((root) => root.deref());
  return roots.flatMap((root) => root.deref() ?? []);
}

watch(document);
for (const type of ["input", "focusin", "focusout", "resize", "selectionchange", EDITOR_CHANGE, `${CHANNEL}changed`])
  addEventListener(type, changed, { capture: true, passive: true });
if (window === top) {
  const tellVisibility = () => tell(document.visibilityState);
  // A page that is being left turns hidden, but its tab does not.
  addEventListener("pagehide", () => removeEventListener("visibilitychange", tellVisibility, true), true);
  addEventListener(
    "pageshow",
    () => {
      addEventListener("visibilitychange", tellVisibility, true);
      tellVisibility();
    },
    true,
  );
  addEventListener("visibilitychange", tellVisibility, true);
  tellVisibility();
}

Object.assign(globalThis, {
  cubicle: {
    outline,
    adoptRoot,
    pending,
    caughtUp,
    readTable,
    aim,
    aimThrough,
    arrive,
    receipt,
    release,
    nextFrame,
    extent,
    dropRefused,
    dropWelcome,
    opensList,
    showsChoice,
    reveal,
    revealLabel,
    drawn,
    scrollPage,
    setValue,
    commit,
    rangeEnds,
    fieldContents,
    selectCharacters,
    insertInto,
    choose,
    focusOn,
    conceal,
    textOf,
    select,
    fileInput,
    press,
    elementOf,
    readStorage,
    writeStorage,
  },
});
