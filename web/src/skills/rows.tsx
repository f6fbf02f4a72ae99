// The rows of a batch, and the decisions that stuck ones need.
import { useState } from "preact/hooks";
import { Go } from "../shell/router";
import { type Args, save, type Transport } from "../transport";
import { asText, Button } from "../ui";
import { type Row, type Run, read, runHref } from "./api";
import { EditValues } from "./inputs";
import { Section, State } from "./parts";

interface Props {
  transport: Transport;
  run: Run;
  /** It is missing for someone who may only read, and once the batch has ended. */
  steer?(action: string, args?: Args): Promise<unknown>;
}

const listed = (values: object = {}) =>
  Object.entries(values)
    .map(([name, value]) => `${name}: ${asText(value)}`)
    .join(" · ");

export function Rows({ transport, run, steer }: Props) {
  const [retrying, setRetrying] = useState<Row>();
  const rows = run.rows ?? [];
  const download = async () => {
    const { table = "" } = await read(transport, { action: "status", run: run.id, part: "table" });
    save(new Blob([table]), `${run.skill}-results.csv`);
  };
  const stuckFirst = [...rows].sort((a, b) => +Boolean(b.problem) - +Boolean(a.problem));
  const isHeldBack = run.waiting && rows.some(({ status }) => status === "queued");
  return (
    <Section title="Rows" hint={`${run.done} of ${rows.length} are done.`}>
      <div class="row">
        <Button icon="download" onClick={download}>
          Download the results
        </Button>
        {steer && isHeldBack && <Button onClick={() => steer("retry")}>Go on with the other rows</Button>}
      </div>
      <ol class="run-log">
        {stuckFirst.map((row) => (
          <li key={row.row} aria-label={`Row ${row.row}`}>
            <b>{row.row}</b>
            <div class="grow stack">
              <div class="row">
                <span class="grow clip">
                  {row.run ? <Go href={runHref(row.run)}>{listed(row.inputs)}</Go> : listed(row.inputs)}
                </span>
                <span class="soft clip">{listed(row.outputs)}</span>
                <State of={row.status} />
              </div>
              {row.problem && <p class="soft as-written">{row.problem}</p>}
              {steer && row.status === "needs_help" && (
                <div class="row">
                  <Button onClick={() => setRetrying(row)}>Run it again</Button>
                  <Button onClick={() => steer("skip", { row: row.row })}>Leave it as it is</Button>
                </div>
              )}
            </div>
          </li>
        ))}
      </ol>
      {steer && retrying && (
        <EditValues
          title={`Run row ${retrying.row} again`}
          advice="It starts from the first step. Make sure that the earlier try has not entered it already."
          verb="Run it"
          values={retrying.inputs ?? {}}
          onSubmit={(inputs) => steer("retry", { row: retrying.row, inputs })}
          onClose={() => setRetrying(undefined)}
        />
      )}
    </Section>
  );
}
