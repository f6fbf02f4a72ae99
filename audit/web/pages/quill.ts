import Quill from "quill";
import "quill/dist/quill.snow.css";
import { expose, panel } from "../page";

const quill = new Quill(panel("Quill", "300px"), { theme: "snow" });
quill.root.setAttribute("aria-label", "Letter");
quill.setText("Dear customer\nYour parcel left the depot today.\n");
expose(() => quill.getText());
Object.assign(window, { html: () => quill.getSemanticHTML().replaceAll("&nbsp;", " ") });
