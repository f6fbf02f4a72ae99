import JSONEditor from "jsoneditor";
import "jsoneditor/dist/jsoneditor.css";
import { expose, panel } from "../page";

const shop = { name: "Tile shop", city: "Oslo", open: true, stock: { bolts: 12, nuts: 30 }, tags: ["floor", "wall"] };
const editor = new JSONEditor(panel("JSON Editor"), { mode: "tree" }, shop);
expose(() => editor.get());
