// xterm.js, which may draw on a canvas. It is read here, and takes real keys.

editors.push({
  selector: ".terminal.xterm",
  role: "terminal",
  input: ".xterm-helper-textarea",
  lines: ".xterm-rows > div",
  method: "loadAddon",
  elementOf: (terminal) => terminal.element,
  read(terminal) {
    const buffer = terminal.buffer.active;
    let text = "";
    for (let row = 0; row < buffer.length; row++) {
      const goesOn = buffer.getLine(row + 1)?.isWrapped;
      text += buffer.getLine(row).translateToString(true) + (goesOn ? "" : "\n");
    }
    return { text: text.trimEnd(), start: -1, end: -1, readOnly: true };
  },
  watch: (terminal, changed) => terminal.onWriteParsed?.(changed),
});
