// The form that starts a run or a rehearsal.
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { change } from "../manage/change";
import { go } from "../shell/router";
import type { Transport } from "../transport";
import { asText, Field, FormDialog, useLoad } from "../ui";
import { type Param, runHref, type Spec, type Version } from "./api";

function Select(props: { label: string; value: string; onChange(value: string): void; children: ComponentChildren }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <select id={id} class="input" value={props.value} onChange={(event) => props.onChange(event.currentTarget.value)}>
        {props.children}
      </select>
    </div>
  );
}

const optionsOf = (words: string[]) => words.map((word) => <option key={word}>{word}</option>);

/** The daemon converts the text to the input's type. A value that is undefined is not given, and so differs from an empty one. */
function Input(props: {
  label: string;
  param: Param;
  value: string | undefined;
  onChange(value: string | undefined): void;
}) {
  const { label, param, value, onChange } = props;
  if (param.type === "boolean") {
    return (
      <label class="row">
        <input
          type="checkbox"
          checked={value === "true"}
          onChange={(event) => onChange(`${event.currentTarget.checked}`)}
        />
        {label} <span class="faint">{param.description}</span>
      </label>
    );
  }
  const choices = param.enum?.map(asText) ?? param.options;
  if (choices) {
    return (
      <Select label={label} value={value ?? ""} onChange={onChange}>
        {optionsOf([...new Set(["", ...choices, value ?? ""])])}
      </Select>
    );
  }
  const multiline = [param.example, param.default].some((text) => typeof text === "string" && text.includes("\n"));
  const example = param.example === undefined || value === "" ? undefined : `Such as ${asText(param.example)}`;
  return (
    <>
      <Field {...{ label, onChange, multiline }} value={value ?? ""} hint={param.description} placeholder={example} />
      {param.required && !value && (
        <label class="row faint">
          <input type="checkbox" checked={value === ""} onChange={() => onChange(value === "" ? undefined : "")} />
          Leave it empty
        </label>
      )}
    </>
  );
}

export function Start(props: {
  transport: Transport;
  action: "run" | "rehearse";
  version: Version;
  spec: Spec;
  onClose(): void;
}) {
  const { transport, action, version, spec } = props;
  const rehearses = action === "rehearse";
  const procedures = Object.keys(spec.procedures ?? {});
  const [procedure, setProcedure] = useState(rehearses || procedures.includes("main") ? "main" : (procedures[0] ?? ""));
  const [computer, setComputer] = useState("");
  const [keep, setKeep] = useState(false);
  const [typed, setTyped] = useState<Record<string, string | undefined>>({});
  const [rows, setRows] = useState<File>();
  const [forks, setForks] = useState("");
  const computers = useLoad(() => transport.call("computer", { action: "list" }), []).value?.result?.computers ?? [];
  const own = rehearses && spec.checks ? {} : spec.procedures?.[procedure]?.params;
  const params = Object.entries({ ...spec.inputs, ...own });
  // The form holds all that the run will use, so a default is filled in where it can be seen and changed.
  const shownValue = (name: string, param: Param) => {
    const preset =
      (rehearses ? param.example : undefined) ?? param.default ?? (param.type === "boolean" ? false : undefined);
    return name in typed || preset === undefined ? typed[name] : asText(preset);
  };
  const start = async () => {
    const { run } = await change(transport, "skill", {
      action,
      name: version.skill,
      version: version.version,
      ...(rows
        ? { rows: (await rows.text()) || "\n", forks }
        : { inputs: Object.fromEntries(params.map(([name, param]) => [name, shownValue(name, param)])) }),
      wait_s: 0,
      computer: computer || undefined,
      keep: (!computer || Boolean(rows && forks)) && keep,
      ...(rehearses ? {} : { procedure, launch: !computer }),
    });
    if (run) go(runHref(run.id));
  };
  return (
    <FormDialog
      title={`${rehearses ? "Rehearse" : "Run"} ${version.skill} v${version.version}`}
      onClose={props.onClose}
      verb="Start"
      onSubmit={start}
    >
      {rehearses && (
        <p class="soft">
          It runs {spec.checks ? "the checks" : "the steps"} for real. A version that passes can be approved.
        </p>
      )}
      {!rehearses && procedures.length > 1 && (
        <Select label="Procedure" value={procedure} onChange={setProcedure}>
          {optionsOf(procedures)}
        </Select>
      )}
      {!rows &&
        params.map(([name, param]) => (
          <Input
            key={name}
            label={name}
            param={param}
            value={shownValue(name, param)}
            onChange={(value) => setTyped((before) => ({ ...before, [name]: value }))}
          />
        ))}
      {!rehearses && params.length > 0 && (
        <label class="field">
          <span>Or run it for each row of a CSV file</span>
          <input type="file" accept=".csv,.tsv,.txt" onChange={(event) => setRows(event.currentTarget.files?.[0])} />
          {rows && <span class="faint">Its headers name the inputs: {params.map(([name]) => name).join(", ")}.</span>}
        </label>
      )}
      {rows && (
        <Field
          label="Forks"
          value={forks}
          onChange={setForks}
          hint="How many copies share the rows. Leave it empty to use no copy."
        />
      )}
      <Select label="Computer" value={computer} onChange={setComputer}>
        <option value="">A new one, from the skill’s environment</option>
        {optionsOf(computers.map(({ name }) => name))}
      </Select>
      {(!computer || (rows && forks)) && (
        <label class="row">
          <input type="checkbox" checked={keep} onChange={(event) => setKeep(event.currentTarget.checked)} />
          Keep it afterwards
          {!keep && <span class="faint">Otherwise its files go with it.</span>}
        </label>
      )}
    </FormDialog>
  );
}
