import { python } from "@codemirror/lang-python";
import { basicSetup, EditorView } from "codemirror";
import { expose, panel, program } from "../page";

const view = new EditorView({
  doc: program,
  parent: panel("CodeMirror"),
  extensions: [
    basicSetup,
    python(),
    EditorView.contentAttributes.of({ "aria-label": "Source" }),
    EditorView.theme({ "&": { height: "100%" } }),
  ],
});
expose(() => view.state.doc.toString());
