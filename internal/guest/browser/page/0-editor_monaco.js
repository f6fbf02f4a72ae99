// Monaco, the editor of Visual Studio Code. Its lines and columns count from 1.

editors.push({
  selector: ".monaco-editor[data-uri]",
  role: "textbox",
  input: ".native-edit-context, textarea.inputarea",
  lines: ".view-line",
  popups: ".suggest-widget.visible, .find-widget.visible, .quick-input-widget, .rename-box, .monaco-hover:not(.hidden)",
  instanceOf: (el) =>
    /** @type {any} */ (globalThis).monaco?.editor
      ?.getEditors?.()
      .find((/** @type {any} */ editor) => editor.getDomNode() === el),
  method: "getContainerDomNode",
  elementOf: (editor) => editor.getDomNode(),
  read(editor) {
    const text = editor.getValue({ lineEnding: "\n", preserveBOM: false });
    const selection = editor.getSelection();
    return {
      text,
      start: offsetAt(text, selection.startLineNumber - 1, selection.startColumn - 1),
      end: offsetAt(text, selection.endLineNumber - 1, selection.endColumn - 1),
      readOnly: editor.getRawOptions().readOnly === true,
    };
  },
  select(editor, start, end) {
    const { text } = this.read(editor);
    const from = positionAt(text, start);
    const to = positionAt(text, end);
    const range = {
      startLineNumber: from.row + 1,
      startColumn: from.column + 1,
      endLineNumber: to.row + 1,
      endColumn: to.column + 1,
    };
    editor.setSelection(range);
    editor.revealRange(range);
  },
  insert(editor, text) {
    editor.pushUndoStop();
    editor.executeEdits("paste", [{ range: editor.getSelection(), text, forceMoveMarkers: true }]);
    editor.pushUndoStop();
    const end = editor.getSelection().getEndPosition();
    editor.setPosition(end);
    editor.revealPosition(end);
  },
});
