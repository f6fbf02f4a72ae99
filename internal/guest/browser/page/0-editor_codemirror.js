// CodeMirror 6, as in JupyterLab, and CodeMirror 5, which shares no interface with it.

editors.push({
  selector: ".cm-content",
  role: "textbox",
  input: ".cm-content",
  lines: ".cm-line",
  margin: ".cm-gutters",
  // The view's tree has had two names.
  instanceOf: (el) => el.cmTile?.root?.view ?? el.cmView?.rootView?.view,
  elementOf: (view) => view.contentDOM,
  read: ({ state, contentDOM }) => ({
    text: state.doc.toString(),
    start: state.selection.main.from,
    end: state.selection.main.to,
    readOnly: state.readOnly || !contentDOM.isContentEditable,
  }),
  select: (view, anchor, head) => view.dispatch({ selection: { anchor, head }, scrollIntoView: true }),
  insert(view, text) {
    const change = view.state.replaceSelection(text.replaceAll("\n", view.state.lineBreak));
    view.dispatch(change, { userEvent: "input.paste", scrollIntoView: true });
  },
});

editors.push({
  selector: ".CodeMirror",
  role: "textbox",
  input: "textarea, .CodeMirror-code[contenteditable]",
  lines: ".CodeMirror-line",
  popups: ".CodeMirror-dialog",
  instanceOf: (el) => el.CodeMirror,
  elementOf: (editor) => editor.getWrapperElement(),
  read(editor) {
    const text = editor.getValue("\n");
    const from = editor.getCursor("from");
    const to = editor.getCursor("to");
    return {
      text,
      start: offsetAt(text, from.line, from.ch),
      end: offsetAt(text, to.line, to.ch),
      readOnly: editor.isReadOnly(),
    };
  },
  select(editor, start, end) {
    const text = editor.getValue("\n");
    const from = positionAt(text, start);
    const to = positionAt(text, end);
    editor.setSelection({ line: from.row, ch: from.column }, { line: to.row, ch: to.column });
  },
  insert: (editor, text) => editor.replaceSelection(text, "end", "paste"),
});
