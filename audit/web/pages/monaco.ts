import * as monaco from "monaco-editor";
import { expose, panel, program } from "../page";

self.MonacoEnvironment = { getWorker: () => new Worker("monaco-worker.js") };
const editor = monaco.editor.create(panel("Monaco"), { value: program, language: "python", ariaLabel: "Source" });
expose(() => editor.getValue());
