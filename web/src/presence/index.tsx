// The page on which the operator enrols their face, and shows that they are there.
import type { PageProps } from "../shell/pages";
import type { Transport } from "../transport";
import { Badge, Button, Empty, NotYet } from "../ui";
import { type Status, useStatus } from "./api";
import { Asked } from "./asked";
import { Faces } from "./faces";
import { View } from "./view";
import { useWatch } from "./watch";
import "./presence.css";

function Check({ transport, status }: { transport: Transport; status: Status }) {
  const watch = useWatch(transport, status);
  const { asked, faces, installed, present_until, required } = status;
  return (
    <>
      {asked && (
        <Asked transport={transport} ask={asked}>
          {asked.action === "delete" ? (
            <Button kind="danger" onClick={() => transport.call("face", { action: "delete", name: asked.name })}>
              Delete
            </Button>
          ) : (
            !watch.camera && (
              <Button kind="primary" icon="camera" onClick={() => watch.turnOn(asked.camera_index)}>
                Use {asked.camera_index ? `camera ${asked.camera_index}` : "the camera"}
              </Button>
            )
          )}
        </Asked>
      )}
      <div class="stack presence-head">
        <div class="row">
          <h1>Presence</h1>
          <span role="status">
            <Badge tone={present_until ? "agent" : "plain"}>{present_until ? "Present" : "Absent"}</Badge>
          </span>
        </div>
        <p class="soft">
          {required
            ? "Agents that need your approval act only while you are present too."
            : "Agents can ask whether you are here."}{" "}
          This is not authentication: a photograph passes. Lock your screen when you leave.
        </p>
      </div>
      <div class="presence">
        {installed ? (
          <View watch={watch} enrolled={faces.length > 0} />
        ) : (
          <section class="card">
            <Empty icon="download" title="The face library is not installed">
              <p>This command downloads it with your npm:</p>
              <pre>cubicle presence install</pre>
            </Empty>
          </section>
        )}
        <Faces transport={transport} status={status} camera={watch.camera} />
      </div>
    </>
  );
}

export default function Presence({ transport }: PageProps) {
  const status = useStatus(transport);
  if (!status.value) return <NotYet what="The presence check" loaded={status} />;
  return <Check transport={transport} status={status.value} />;
}
