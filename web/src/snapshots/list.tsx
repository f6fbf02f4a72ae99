// Snapshots as rows, with what can be done to each.
import { useState } from "preact/hooks";
import type { Snapshot } from "../api";
import { change } from "../manage/change";
import type { Transport } from "../transport";
import { Badge, Button, Confirm, relative, toast } from "../ui";

interface Props {
  transport: Transport;
  snapshots: Snapshot[];
  /** The names of the computers that exist. */
  computers: string[];
  canChange: boolean;
  onChange(): unknown;
}

export function SnapshotList({ transport, snapshots, computers, canChange, onChange }: Props) {
  const [asked, setAsked] = useState<{ action: "restore" | "delete"; snapshot: Snapshot }>();
  const act = (action: string, name: string, computer?: string) =>
    change(transport, "snapshot", { action, name, computer }).finally(onChange);
  const fork = async ({ name }: Snapshot) => {
    const made = await act("fork", name);
    toast(`Made ${made.computers?.[0]?.name ?? "a computer"} from ${name}.`);
  };
  const restore = async ({ name, computer }: Snapshot) => {
    const { replaced } = await act("restore", name, computer);
    toast(`Restored ${name}.${replaced ? ` What it replaced is saved as ${replaced}.` : ""}`);
  };
  const newestFirst = snapshots.toSorted((a, b) => Date.parse(b.created) - Date.parse(a.created));
  const onClose = () => setAsked(undefined);
  return (
    <>
      <ul class="rows" aria-label="Snapshots" hidden={snapshots.length === 0}>
        {newestFirst.map((snapshot) => {
          const { name, computer, created, is_template } = snapshot;
          const exists = computers.includes(computer);
          return (
            <li key={name} aria-label={name}>
              <div class="grow">
                <h3 class="clip">{name}</h3>
                <p class="faint">
                  Of {computer}
                  {!exists && ", which is gone"}. Saved {relative(created)}.
                </p>
              </div>
              {is_template && <Badge>Template</Badge>}
              {canChange && (
                <>
                  <Button onClick={() => fork(snapshot)}>Fork</Button>
                  {exists && <Button onClick={() => setAsked({ action: "restore", snapshot })}>Restore…</Button>}
                  <Button
                    kind="quiet"
                    icon="trash"
                    label={`Delete ${name}`}
                    onClick={() => setAsked({ action: "delete", snapshot })}
                  />
                </>
              )}
            </li>
          );
        })}
      </ul>
      {asked?.action === "restore" && (
        <Confirm
          title={`Restore ${asked.snapshot.name}?`}
          verb="Restore"
          onConfirm={() => restore(asked.snapshot)}
          onClose={onClose}
        >
          Every program in {asked.snapshot.computer} ends, and its unsaved work is lost. The files that it has now are
          saved as a snapshot first.
        </Confirm>
      )}
      {asked?.action === "delete" && (
        <Confirm
          title={`Delete ${asked.snapshot.name}?`}
          verb="Delete for good"
          onConfirm={() => act("delete", asked.snapshot.name)}
          onClose={onClose}
        >
          This cannot be undone. Computers that were made from it keep their files.
        </Confirm>
      )}
    </>
  );
}
