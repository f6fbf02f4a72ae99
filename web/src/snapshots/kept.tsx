// What resets and destroys have kept, as rows.
import { useState } from "preact/hooks";
import type { Kept } from "../api";
import { change } from "../manage/change";
import type { Transport } from "../transport";
import { Button, Confirm, relative, toast } from "../ui";

interface Props {
  transport: Transport;
  kept: Kept[];
  /** The names of the computers that exist. */
  computers: string[];
  onChange(): unknown;
}

const reasons: Record<string, string> = { reset: "Reset", destroy: "Destroyed", undo: "Replaced by an undo" };

export function KeptList({ transport, kept, computers, onChange }: Props) {
  const [asked, setAsked] = useState<{ action: "undo" | "purge"; one: Kept }>();
  const act = async (action: string, { id, computer }: Kept) => {
    await change(transport, "kept", { action, id, computer }).finally(onChange);
    toast(action === "undo" ? `${computer} is back.` : "It is deleted.");
  };
  const undo = (one: Kept) => (computers.includes(one.computer) ? setAsked({ action: "undo", one }) : act("undo", one));
  const onClose = () => setAsked(undefined);
  return (
    <>
      <ul class="rows" aria-label="Reset or destroyed">
        {kept.map((one) => (
          <li key={one.id} aria-label={`Earlier ${one.computer}`}>
            <div class="grow">
              <h3 class="clip">{one.computer}</h3>
              <p class="faint">
                {reasons[one.reason]} {relative(one.time)} by {one.by}. It goes for good {relative(one.until)}.
              </p>
            </div>
            <Button onClick={() => undo(one)}>Bring back</Button>
            <Button
              kind="quiet"
              icon="trash"
              label={`Delete the earlier ${one.computer}`}
              onClick={() => setAsked({ action: "purge", one })}
            />
          </li>
        ))}
      </ul>
      {asked?.action === "undo" && (
        <Confirm
          title={`Bring back the earlier ${asked.one.computer}?`}
          verb="Replace it"
          onConfirm={() => act("undo", asked.one)}
          onClose={onClose}
        >
          The programs of the present {asked.one.computer} end, and its files are kept here in turn.
        </Confirm>
      )}
      {asked?.action === "purge" && (
        <Confirm
          title={`Delete the earlier ${asked.one.computer}?`}
          verb="Delete for good"
          onConfirm={() => act("purge", asked.one)}
          onClose={onClose}
        >
          This cannot be undone.
        </Confirm>
      )}
    </>
  );
}
