// The page of all snapshots, and of the computers that resets and destroys have kept.
import { useReload } from "../events";
import type { PageProps } from "../shell/pages";
import { Empty, NotYet, useLoad } from "../ui";
import { KeptList } from "./kept";
import { SnapshotList } from "./list";
import "./snapshots.css";

export default function SnapshotsPage({ transport, can }: PageProps) {
  const loaded = useLoad(async () => {
    const [snapshots, computers, kept] = await Promise.all([
      transport.call("snapshot", { action: "list" }),
      transport.call("computer", { action: "list" }),
      can.operate ? transport.call("kept", { action: "list" }) : undefined,
    ]);
    return {
      snapshots: snapshots.result?.snapshots ?? [],
      computers: (computers.result?.computers ?? []).map(({ name }) => name),
      kept: kept?.result?.kept ?? [],
    };
  }, []);
  const { value, reload } = loaded;
  useReload(transport, {}, reload, ({ kind, entry }) => {
    const changed = entry && ["snapshot", "kept"].includes(entry.verb) && entry.arguments?.action !== "list";
    return changed || kind === "computer";
  });

  if (!value) return <NotYet what="The list" loaded={loaded} />;
  const { snapshots, computers, kept } = value;
  return (
    <>
      <div class="page-head">
        <h1>Snapshots</h1>
      </div>
      {snapshots.length > 0 ? (
        <section class="card saved">
          <SnapshotList {...{ transport, snapshots, computers }} canChange={can.manage} onChange={reload} />
        </section>
      ) : (
        <Empty icon="camera" title="No snapshots yet">
          <p>Save one from a computer's menu, to go back to later or to fork.</p>
        </Empty>
      )}
      {kept.length > 0 && (
        <section class="card saved stack">
          <div>
            <h2>Reset or destroyed</h2>
            <p class="soft">Each computer is kept for a while as it was before.</p>
          </div>
          <KeptList {...{ transport, kept, computers }} onChange={reload} />
        </section>
      )}
    </>
  );
}
