import { useState } from "preact/hooks";
import type { Transport } from "../transport";
import { Field, FormDialog, Options, useLoad } from "../ui";
import { change } from "./change";

export function Launch({ transport, onClose }: { transport: Transport; onClose(): void }) {
  const catalog = useLoad(() => transport.call("computer", { action: "catalog" }), []);
  const templates = catalog.value?.result?.catalog?.templates.filter(({ problem }) => !problem) ?? [];
  const [name, setName] = useState("");
  const [chosen, setChosen] = useState<string>();
  const template = chosen ?? templates.find((each) => each.default)?.name;
  const launch = () =>
    change(transport, "computer", { action: "launch", computer: name.trim() || undefined, template });
  return (
    <FormDialog
      title="New computer"
      onClose={onClose}
      verb="Launch"
      onSubmit={() => launch().then(onClose)}
      failure={catalog.failure}
      busyLabel="Go on in the background"
    >
      <Field label="Name" placeholder="Leave it empty to have one picked" autofocus value={name} onChange={setName} />
      <Options
        label="Template"
        value={template}
        choices={templates.map(({ name, summary }) => ({ value: name, label: name, hint: summary }))}
        onChange={setChosen}
      />
    </FormDialog>
  );
}
