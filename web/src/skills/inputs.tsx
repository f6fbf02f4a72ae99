// A dialog that changes a set of texts by name: a run's inputs, or the names of a skill's.
import { useState } from "preact/hooks";
import { asText, Field, FormDialog } from "../ui";

/** It submits only the values that were changed. */
export function EditValues(props: {
  title: string;
  advice: string;
  verb: string;
  values: object;
  onSubmit(changed: Record<string, string>): Promise<unknown>;
  onClose(): void;
}) {
  const [changed, setChanged] = useState<Record<string, string>>({});
  return (
    <FormDialog
      title={props.title}
      onClose={props.onClose}
      verb={props.verb}
      onSubmit={() => props.onSubmit(changed).then(props.onClose)}
    >
      <p class="soft">{props.advice}</p>
      {Object.entries(props.values).map(([name, value]) => (
        <Field
          key={name}
          label={name}
          value={changed[name] ?? asText(value)}
          multiline={asText(value).includes("\n")}
          onChange={(text) => setChanged((before) => ({ ...before, [name]: text }))}
        />
      ))}
    </FormDialog>
  );
}
