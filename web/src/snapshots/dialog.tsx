import { useState } from "preact/hooks";
import type { PartProps } from "../computer/view";
import { change } from "../manage/change";
import { Button, Dialog, Field, Problem, useLoad, useWork } from "../ui";
import { SnapshotList } from "./list";

/** One computer's snapshots, and the way to save another. */
export function Snapshots({ transport, computer, onClose }: PartProps & { onClose(): void }) {
  const list = useLoad(() => transport.call("snapshot", { action: "list", computer }), []);
  const snapshots = (list.value?.result?.snapshots ?? []).filter((snapshot) => snapshot.computer === computer);
  const [name, setName] = useState("");
  const work = useWork();
  const save = async () => {
    await change(transport, "snapshot", { action: "save", name: name.trim() || undefined, computer });
    setName("");
    await list.reload();
  };
  return (
    <Dialog title={`Snapshots of ${computer}`} onClose={onClose}>
      <p class="soft">A snapshot holds the files and the browser's sign-ins. A fork is a new computer made from one.</p>
      <form class="inline-form" onSubmit={work.submit(save)}>
        <Field label="Name" placeholder="signed-in" autofocus value={name} onChange={setName} />
        <Button kind="primary" type="submit" icon="camera" busy={work.busy}>
          Save
        </Button>
      </form>
      <Problem failure={work.failure ?? list.failure} />
      {list.value && snapshots.length === 0 && <p class="faint">There are none yet.</p>}
      <SnapshotList {...{ transport, snapshots }} computers={[computer]} canChange onChange={list.reload} />
    </Dialog>
  );
}
