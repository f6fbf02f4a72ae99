// The console's design: its tokens, and the parts that every page is made of.
import "./tokens.css";
import "./base.css";
import "./controls.css";
import "./overlays.css";

export * from "./controls";
export * from "./format";
export * from "./icon";
export * from "./load";
export * from "./overlays";
export * from "./states";
export * from "./title";
export * from "./toast";
