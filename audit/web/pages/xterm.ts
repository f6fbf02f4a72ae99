import { Terminal } from "@xterm/xterm";
import "@xterm/xterm/css/xterm.css";
import { expose, panel } from "../page";

const terminal = new Terminal({ cursorBlink: true });
terminal.open(panel("xterm.js"));
expose(() => {
  const buffer = terminal.buffer.active;
  return Array.from({ length: buffer.length }, (_, n) => buffer.getLine(n)?.translateToString(true)).join("\n");
});

// A shell in the computer is at the other end. Keys are sent one request after another, to keep their order.
let sent: Promise<unknown> = Promise.resolve();
terminal.onData((body) => {
  sent = sent.then(() => fetch("/shell", { method: "POST", body }));
});
new EventSource("/shell").onmessage = (event) => terminal.write(JSON.parse(event.data));
