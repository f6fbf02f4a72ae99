// Puts an action into a few words.
import type { Moment } from "../api";
import { capital, type IconName } from "../ui";

const looks: Record<string, [IconName, string]> = {
  look: ["eye", "Look"],
  find: ["eye", "Find"],
  click: ["pointer", "Click"],
  drag: ["pointer", "Drag"],
  scroll: ["pointer", "Scroll"],
  element: ["pointer", ""],
  type: ["keyboard", "Type"],
  key: ["keyboard", "Press"],
  clipboard: ["clipboard", "Clipboard"],
  open: ["screen", "Open"],
  window: ["screen", "Window"],
  browser: ["globe", "Browser"],
  connect: ["globe", "Connect to"],
  network: ["globe", "Network"],
  wait: ["clock", "Wait for"],
  check: ["check", "Check"],
  exec: ["terminal", "Run"],
  attach: ["terminal", "Terminal"],
  process: ["terminal", "Job"],
  read_file: ["file", "Read"],
  write_file: ["file", "Write"],
  edit_file: ["file", "Edit"],
  upload: ["upload", "Upload to"],
  download: ["download", "Download"],
  computer: ["power", ""],
  snapshot: ["camera", "Snapshot"],
  say: ["say", "Say"],
  console: ["hand", ""],
};

const spelled: Record<string, string> = {
  handoff: "hand off",
  take: "take the screen",
  release: "hand back",
  link: "make a link",
};

// The first of these that an action has says the most about it.
const subjects =
  "command argv code keys text secret target note path url address name value until direction rules mode file exec window";

export function describe({ verb, arguments: args, target }: Moment): { icon: IconName; deed: string; subject: string } {
  const [icon, word] = looks[verb] ?? ["spark", verb];
  const action = typeof args?.action === "string" ? args.action : "";
  const given = subjects.split(" ").map((name) => args?.[name]);
  const value = [given.find(Boolean) ?? (args?.x === undefined ? "" : `${args.x}, ${args.y}`)].flat().join(" ");
  const typed = verb === "type" && value;
  return {
    icon: action === "say" ? "say" : icon,
    deed: capital(`${word} ${spelled[action] ?? action}`.trim().replaceAll("_", " ")),
    subject: typed || target?.name || value || target?.role || "",
  };
}

export const failed = ({ outcome, failed }: Moment): boolean =>
  Boolean(failed) || !["ok", "dry_run", "started", "cancelled"].includes(outcome);

/** The part of the screen that an action was aimed at. */
export function aim({ verb, target, arguments: args }: Moment) {
  if (target?.bounds?.width) return target.bounds;
  const { x, y } = args ?? {};
  const pointed = ["click", "scroll", "drag", "type"].includes(verb) && typeof x === "number" && typeof y === "number";
  return pointed ? { x: x - 8, y: y - 8, width: 16, height: 16 } : undefined;
}
