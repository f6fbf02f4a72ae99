// A shell in a computer. It fills its parent, and ends when it is removed.
import { FitAddon } from "@xterm/addon-fit";
import { Terminal as XTerm } from "@xterm/xterm";
import "@xterm/xterm/css/xterm.css";
import { useEffect, useRef, useState } from "preact/hooks";
import type { PartProps } from "../computer/view";
import { Failure } from "../transport";
import { Button, explain } from "../ui";
import "./terminal.css";

// Programs choose their colours for a dark ground, so it is dark in both themes.
const theme = {
  background: "#171716",
  foreground: "#e9e6df",
  cursor: "#f0a03c",
  selectionBackground: "#ffffff30",
  red: "#ff8b7b",
  green: "#6fd6a4",
  yellow: "#f5c56e",
  blue: "#7fb0ff",
  magenta: "#d5a3f5",
  cyan: "#4fd1bc",
  brightRed: "#ffa99d",
  brightGreen: "#8fe5bb",
  brightBlue: "#9cc2ff",
};

export default function Terminal({ transport, computer }: Pick<PartProps, "transport" | "computer">) {
  const box = useRef<HTMLDivElement>(null);
  const [shells, setShells] = useState(0);
  const [ended, setEnded] = useState<string>();
  useEffect(() => {
    const element = box.current;
    if (!element) return;
    const fontFamily = getComputedStyle(element).getPropertyValue("--mono");
    const terminal = new XTerm({ theme, fontFamily, fontSize: 12, lineHeight: 1.2, scrollback: 5000 });
    const fit = new FitAddon();
    terminal.loadAddon(fit);
    terminal.open(element);
    fit.fit();
    terminal.focus();

    const size = () => ({ rows: terminal.rows, cols: terminal.cols });
    const channel = transport.stream("attach", { computer, terminal: size(), env: ["TERM=xterm-256color"] });
    const early: (string | Uint8Array<ArrayBuffer>)[] = [];
    const send = (data: (typeof early)[number]) => {
      if (channel.readyState === WebSocket.OPEN) channel.send(data);
      else if (channel.readyState === WebSocket.CONNECTING) early.push(data);
    };
    channel.onopen = () => early.splice(0).forEach(send);
    channel.onmessage = ({ data }) => terminal.write(new Uint8Array(data));
    channel.onclose = (event) => {
      const failure = Failure.ofClose(event);
      setEnded(failure ? explain(failure) : "The shell has ended.");
    };
    terminal.onData((text) => send(new TextEncoder().encode(text)));
    terminal.onBinary((text) => send(Uint8Array.from(text, (character) => character.charCodeAt(0))));
    terminal.onResize(() => send(JSON.stringify({ resize: size() })));
    // The shell wants Tab, so the way out is the screen's.
    terminal.attachCustomKeyEventHandler(({ key, shiftKey, ctrlKey, altKey }) => {
      // Left to the browser, Ctrl+V pastes.
      if (ctrlKey && !altKey && key.toLowerCase() === "v") return false;
      if (key === "Escape" && shiftKey) element.parentElement?.focus();
      return key !== "Escape" || !shiftKey;
    });
    const observer = new ResizeObserver(() => element.clientWidth > 0 && fit.fit());
    observer.observe(element);
    return () => {
      observer.disconnect();
      channel.onclose = channel.onmessage = null;
      channel.close();
      terminal.dispose();
    };
  }, [transport, computer, shells]);

  const again = () => {
    setEnded(undefined);
    setShells(shells + 1);
  };
  return (
    <div class="shell fill" tabIndex={-1}>
      <div ref={box} class="shell-text" />
      {ended && (
        <div class="shell-ended row" role="status">
          <p class="grow">{ended}</p>
          <Button onClick={again}>New shell</Button>
        </div>
      )}
    </div>
  );
}
