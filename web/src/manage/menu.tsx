import { useState } from "preact/hooks";
import type { Computer } from "../api";
import type { PartProps } from "../computer/view";
import { Snapshots } from "../snapshots/dialog";
import { Button, Confirm, MenuItem, Popover, toast } from "../ui";
import { change } from "./change";
import { Network } from "./network";
import { Share } from "./share";

interface Props extends PartProps {
  about: Computer;
  /** Gives sharing a button of its own. */
  shareButton?: boolean;
  onChange(): unknown;
  onDestroyed?(): void;
}

/** All that this session can do to a computer as a whole. */
export function ComputerMenu({ about, shareButton, onChange, onDestroyed, ...part }: Props) {
  const { transport, computer, can } = part;
  const [dialog, setDialog] = useState<"share" | "snapshots" | "network" | "stop" | "destroy">();
  const [busy, setBusy] = useState(false);
  const onClose = () => {
    setDialog(undefined);
    onChange();
  };
  const act = async (action: string) => {
    setBusy(true);
    return change(transport, "computer", { action, computer }).finally(() => {
      setBusy(false);
      onChange();
    });
  };
  const destroy = async () => {
    const { computers } = await act("destroy");
    toast(
      computers?.[0]?.kept ? `${computer} is destroyed, and kept under Snapshots.` : `${computer} is gone for good.`,
    );
    onDestroyed?.();
  };
  const running = about.state === "running";
  if (!can.control) return null;
  return (
    <>
      {can.manage && shareButton && (
        <Button icon="link" class="wide-only" onClick={() => setDialog("share")}>
          Share
        </Button>
      )}
      <Popover button={{ icon: "more", label: `Manage ${computer}`, busy }}>
        <MenuItem icon="globe" onClick={() => setDialog("network")}>
          Network…
        </MenuItem>
        {can.manage && (
          <>
            <MenuItem icon="camera" onClick={() => setDialog("snapshots")}>
              Snapshots…
            </MenuItem>
            <MenuItem icon="link" onClick={() => setDialog("share")}>
              Share…
            </MenuItem>
            <hr />
            <MenuItem icon={running ? "moon" : "play"} onClick={() => act(running ? "suspend" : "start")}>
              {running ? "Suspend" : "Start"}
            </MenuItem>
            {about.state !== "stopped" && (
              <MenuItem icon="power" onClick={() => setDialog("stop")}>
                Stop…
              </MenuItem>
            )}
            <MenuItem icon="trash" tone="danger" onClick={() => setDialog("destroy")}>
              Destroy…
            </MenuItem>
          </>
        )}
      </Popover>
      {dialog === "share" && <Share {...part} onClose={onClose} />}
      {dialog === "snapshots" && <Snapshots {...part} onClose={onClose} />}
      {dialog === "network" && <Network {...part} policy={about.network} onClose={onClose} />}
      {dialog === "stop" && (
        <Confirm title={`Stop ${computer}?`} verb="Stop" onConfirm={() => act("stop")} onClose={onClose}>
          Its programs end, and their unsaved work is lost. Suspend keeps them where they are.
        </Confirm>
      )}
      {dialog === "destroy" && (
        <Confirm title={`Destroy ${computer}?`} verb="Destroy" onConfirm={destroy} onClose={onClose}>
          Its programs end. Where its backend can keep it, the owner can bring it back from the Snapshots page for 7
          days. Its snapshots stay.
        </Confirm>
      )}
    </>
  );
}
