import { useEffect, useState } from "preact/hooks";
import type { Transport } from "../transport";
import { Banner, Button } from "../ui";
import type { Question } from "./api";

/** A click that was meant for whatever lay here a moment ago must not be a yes. */
const settleMilliseconds = 800;

export function Prompt(props: { transport: Transport; question: Question; reload(): Promise<void> }) {
  const { id, text, reason } = props.question;
  const [settled, setSettled] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), settleMilliseconds);
    return () => clearTimeout(timer);
  }, []);
  const answer = (action: "grant" | "deny") => props.transport.call("approve", { action, id }).finally(props.reload);
  return (
    <Banner tone="person" icon="hand" role="alert">
      <div class="gate-question">
        <h2>{text}</h2>
        {reason && (
          <p>
            The agent says: <q>{reason}</q>
          </p>
        )}
        <p class="soft">No agent can click or type on your desktop until you answer.</p>
      </div>
      <div class="row">
        <Button onClick={() => answer("deny")}>Deny</Button>
        <Button kind="primary" disabled={!settled} onClick={() => answer("grant")}>
          Allow
        </Button>
      </div>
    </Banner>
  );
}
