// xterm.js as an application bundles it, with no global by which to reach it.
import { Terminal } from "@xterm/xterm";

const terminal = new Terminal({ rows: 5 });
terminal.open(document.body.appendChild(document.createElement("div")));
for (let n = 1; n <= 100; n++) terminal.writeln(`row ${n} of the log`);
terminal.onData((keys) => terminal.write(keys.toUpperCase()));
