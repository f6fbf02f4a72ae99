import { useRef } from "preact/hooks";
import type { Computer } from "../api";
import { Button, capital, onDemand } from "../ui";
import type { ViewProps } from "./view";

const Terminal = onDemand(() => import("../terminal"));
const Files = onDemand(() => import("../files"));
const Teach = onDemand(() => import("../lessons/teach"));

export type PanelName = "terminal" | "files" | "lesson";

/** The terminal, the files or a lesson, beside the screen. Each lives on while it is hidden, so a shell keeps running. */
export function Panel({ open, onClose, ...part }: ViewProps & { about?: Computer; open?: PanelName; onClose(): void }) {
  const opened = useRef(new Set<PanelName>()).current;
  if (open) opened.add(open);
  const title = capital(open ?? "terminal");
  return (
    <aside class="panel card" hidden={!open} aria-label={title}>
      <header class="row">
        <h2 class="grow">{title}</h2>
        <Button kind="quiet" icon="close" label="Close the panel" onClick={onClose} />
      </header>
      {[...opened].map((name) => (
        <div key={name} class="fill" hidden={name !== open}>
          {name === "files" ? <Files {...part} /> : name === "lesson" ? <Teach {...part} /> : <Terminal {...part} />}
        </div>
      ))}
    </aside>
  );
}
