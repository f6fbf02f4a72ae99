// Reads a contenteditable element as plain text, one line for each block or break, and maps offsets to places in it.

/** A stretch of the text that starts at an offset, and lies in one node. @typedef {{at: number, length: number, node: Node, offset: number}} Stretch */

class RichText {
  text = "";
  /** @type {Stretch[]} */
  stretches = [];
  lineStarted = false;
  /** A line end or a space counts only once something follows it. */
  pending = "";

  /** @param {Element} root */
  constructor(root) {
    this.root = root;
    this.children(root, getComputedStyle(root));
  }

  /** @param {Element} el @param {CSSStyleDeclaration} style */
  children(el, style) {
    const collapses = style.getPropertyValue("white-space-collapse") === "collapse";
    el.childNodes.forEach((child, index) => {
      if (child instanceof HTMLBRElement) {
        if (this.pending === " ") this.pending = "";
        this.append("", el, index);
        this.endLine();
      } else if (child instanceof Element) {
        this.element(child);
      } else if (child instanceof Text && collapses) {
        this.collapsed(child);
      } else if (child instanceof Text && child.data) {
        this.append(child.data, child, 0);
      }
    });
  }

  /** @param {Element} el */
  element(el) {
    const style = getComputedStyle(el);
    const isPlaceholder = el.getAttribute("contenteditable") === "false" && style.pointerEvents === "none";
    if (style.display === "none" || isPlaceholder) return;
    const isBlock = !/^(inline|contents|ruby)/.test(style.display) && style.position !== "absolute";
    if (isBlock) this.endLine();
    this.children(el, style);
    if (isBlock) this.endLine();
  }

  /** @param {Text} node */
  collapsed(node) {
    for (const run of node.data.matchAll(/([ \t\r\n]+)|[^ \t\r\n]+/g)) {
      if (!run[1]) this.append(run[0], node, run.index);
      else if (this.lineStarted) this.pending = " ";
    }
  }

  /** @param {string} text @param {Node} node @param {number} offset */
  append(text, node, offset) {
    this.text += this.pending;
    this.stretches.push({ at: this.text.length, length: text.length, node, offset });
    this.text += text.replaceAll("\u00a0", " ");
    this.pending = "";
    this.lineStarted = true;
  }

  endLine() {
    if (this.lineStarted) this.pending = "\n";
    this.lineStarted = false;
  }

  /** @param {Node} node @param {number} offset */
  offsetOf(node, offset) {
    const point = new Range();
    point.setStart(node, offset);
    const index = this.stretches.findLastIndex((stretch) => point.comparePoint(stretch.node, stretch.offset) <= 0);
    const before = this.stretches[index];
    const after = this.stretches[index + 1];
    if (!before) return 0;
    if (before.node === node && node instanceof Text)
      return before.at + Math.min(offset - before.offset, before.length);
    const startsBlock = after && node.contains(after.node) && (node === this.root || !node.contains(before.node));
    return startsBlock ? after.at : before.at + before.length;
  }

  /** @param {number} at @returns {[Node, number]} */
  placeOf(at) {
    const stretch = this.stretches.findLast((other) => other.at <= at);
    return stretch ? [stretch.node, stretch.offset + Math.min(at - stretch.at, stretch.length)] : [this.root, 0];
  }

  /** The selection's offsets, or -1 if it lies elsewhere. */
  selection() {
    const selection = getSelection();
    const range = selection?.rangeCount ? selection.getRangeAt(0) : null;
    if (!range || !this.root.contains(range.commonAncestorContainer)) return { start: -1, end: -1 };
    return {
      start: this.offsetOf(range.startContainer, range.startOffset),
      end: this.offsetOf(range.endContainer, range.endOffset),
    };
  }

  /** @param {number} start @param {number} end */
  select(start, end) {
    getSelection()?.setBaseAndExtent(...this.placeOf(start), ...this.placeOf(end));
  }
}
