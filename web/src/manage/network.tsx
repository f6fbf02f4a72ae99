import { useState } from "preact/hooks";
import type { NetworkPolicy } from "../api";
import type { PartProps } from "../computer/view";
import { HostLine } from "../timeline/details";
import { Button, Field, FormDialog, Options, toast, useLoad } from "../ui";
import { change } from "./change";
import { effective, networkInWords } from "./facts";

const shownHosts = 8;

/** The operator sets the policy. Anyone else can narrow it, and undo that. */
export function Network({
  transport,
  computer,
  can,
  policy,
  onClose,
}: PartProps & { policy?: NetworkPolicy; onClose(): void }) {
  const status = useLoad(
    async () => (can.operate ? (await transport.call("network", { action: "status", computer })).result : undefined),
    [],
  );
  const now = status.value?.policy ?? policy;
  // The operator edits their own policy, whatever has narrowed it since.
  const present = can.operate ? (now?.ceiling ?? "on") : effective(now);
  const listed = present !== "on" && present !== "off";
  const [edit, setEdit] = useState<{ kind?: string; hosts?: string }>({});
  const { kind = listed ? "list" : present, hosts = listed ? present.replaceAll(",", ", ") : "" } = edit;
  const apply = async () => {
    const network =
      kind === "list"
        ? hosts
            .split(/[\s,;]+/)
            .filter(Boolean)
            .join(",")
        : kind;
    const { computers } = await change(transport, "computer", { action: "network", computer, network });
    toast(`${computer}: ${networkInWords(computers?.[0]?.network).toLowerCase()}.`);
    onClose();
  };
  const lift = async () => {
    await change(transport, "computer", { action: "network", computer, network: "on", narrow: true });
    await status.reload();
  };
  const allow = async (rules?: string) => {
    await change(transport, "network", { action: "allow", computer, rules });
    setEdit({});
    await status.reload();
  };
  const open = can.operate ? "The internet, but not this host or its private network" : "All that the operator allows";
  const asked = (status.value?.hosts ?? []).slice(-shownHosts).reverse();
  return (
    <FormDialog
      title={`Network of ${computer}`}
      onClose={onClose}
      verb="Apply"
      onSubmit={apply}
      failure={status.failure}
    >
      <Options
        label="It may reach"
        value={kind}
        choices={[
          { value: "on", label: "On", hint: open },
          { value: "list", label: "Only some hosts", hint: "Everything else is refused" },
          { value: "off", label: "Off", hint: "Nothing but its own localhost" },
        ]}
        onChange={(kind) => setEdit({ ...edit, kind })}
      />
      {kind === "list" && (
        <Field
          label="Hosts"
          placeholder="example.com, *.example.org:443"
          required
          value={hosts}
          onChange={(hosts) => setEdit({ ...edit, hosts })}
        />
      )}
      {can.operate && now?.limit && (
        <div class="row">
          <p class="soft grow">
            {now.by_person ? "A person" : "An agent"} has narrowed your policy to <code>{now.limit}</code>.
          </p>
          <Button onClick={lift}>Lift that</Button>
        </div>
      )}
      {now?.inherited && (
        <p class="soft">
          It has other computers' data, so their policies hold too: <code>{now.inherited}</code>
        </p>
      )}
      {asked.length > 0 && (
        <div class="field">
          <h3>Recently asked for</h3>
          <ul class="rows">
            {asked.map((host) => (
              <li key={host.outcome + host.address}>
                <HostLine host={host} />
                {host.rule && !present.split(",").includes(host.rule) && (
                  <Button onClick={() => allow(host.rule)}>Allow</Button>
                )}
              </li>
            ))}
          </ul>
        </div>
      )}
    </FormDialog>
  );
}
