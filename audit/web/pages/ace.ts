import { edit } from "ace-builds";
import "ace-builds/src-noconflict/mode-python";
import { expose, panel, program } from "../page";

const editor = edit(panel("Ace"), { value: program, mode: "ace/mode/python", textInputAriaLabel: "Source" });
expose(() => editor.getValue());
