// The stop switch.
import { useState } from "preact/hooks";
import { useEvents } from "../events";
import type { Powers } from "../powers";
import type { Transport } from "../transport";
import { Banner, Button } from "../ui";

/** A guest may follow only the events of one computer, and so names it. */
export function useHalt(transport: Transport, can: Powers, computer?: string) {
  const [halted, setHalted] = useState(false);
  useEvents(
    transport,
    { computer, screen_only: true },
    { onEvent: (event) => event.kind === "halt" && setHalted(Boolean(event.halted)) },
  );
  const flip = () => transport.call(halted ? "resume_all" : "stop_all");
  return { halted, flip: can.operate ? flip : undefined };
}

type Halt = ReturnType<typeof useHalt>;

export function HaltButton({ halt }: { halt: Halt }) {
  return halt.flip && !halt.halted ? (
    <Button kind="danger" icon="stop" class="brief" label="Stop all agents" onClick={halt.flip}>
      <span>Stop all agents</span>
    </Button>
  ) : null;
}

export function HaltBanner({ halt }: { halt: Halt }) {
  return halt.halted ? (
    <Banner tone="danger" icon="stop" role="alert">
      <div class="grow">
        <h2>All agents are stopped</h2>
        <p>Jobs are paused, and every change is refused. You can still use the screens.</p>
      </div>
      {halt.flip && (
        <Button kind="primary" onClick={halt.flip}>
          Resume
        </Button>
      )}
    </Banner>
  ) : null;
}
