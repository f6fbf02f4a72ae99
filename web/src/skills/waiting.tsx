// What a run needs from a person: an answer, or a way past a step.
import { useState } from "preact/hooks";
import { useLessons } from "../lessons/api";
import { Go } from "../shell/router";
import { type Args, Failure, type Transport } from "../transport";
import { asText, Button, capital, Field, Icon, Options, Problem, useWork } from "../ui";
import type { Run, Waiting } from "./api";
import { EditValues } from "./inputs";
import { StepLine } from "./parts";

interface Props {
  transport: Transport;
  run: Run;
  waiting: Waiting;
  /** It is missing for someone who may only read. */
  steer?(action: string, args?: Args): Promise<unknown>;
}

export function Question({ waiting: { question, gives = [], options, context }, steer }: Props) {
  const [inputs, setInputs] = useState<Record<string, string>>(Object.fromEntries(gives.map((name) => [name, ""])));
  const work = useWork();
  return (
    <form class="card sheet asking" onSubmit={work.submit(async () => steer?.("continue", { inputs }))}>
      <h2>{question}</h2>
      {context !== undefined && <pre class="well">{asText(context)}</pre>}
      {steer &&
        gives.map((name) => {
          const onChange = (value: string) => setInputs((before) => ({ ...before, [name]: value }));
          const field = { label: capital(name), value: inputs[name] ?? "", onChange };
          const choices = options?.map((value) => ({ value, label: value }));
          return choices ? <Options key={name} {...field} choices={choices} /> : <Field key={name} {...field} />;
        })}
      <Problem failure={work.failure} />
      {steer && (
        <footer class="row">
          <Button kind="person" type="submit" busy={work.busy}>
            Answer
          </Button>
          <span class="faint">The answer is stored with the run, so give no password.</span>
        </footer>
      )}
    </form>
  );
}

const headings: Record<string, [heading: string, advice: string]> = {
  step_failed: ["A step failed", "Put things right on the computer and try again, or go on without it."],
  check_failed: ["A check does not hold", "Put things right on the computer and try again, or go on without it."],
  human_in_control: ["A person holds the screen", "Once the screen is handed back, try again."],
  interrupted: ["A step was cut short", "See on the computer whether it was done. If so skip it, or else try again."],
};

function parse(text: string): unknown[] {
  try {
    return [JSON.parse(text)].flat();
  } catch (thrown) {
    throw new Failure("invalid_argument", `the steps are not JSON: ${Failure.from(thrown).message}`);
  }
}

export function Stuck({ transport, run, waiting: { reason, step, words, error }, steer }: Props) {
  const [heading, advice] = headings[reason] ?? [];
  const [replacement, setReplacement] = useState<string>();
  const [correcting, setCorrecting] = useState(false);
  const work = useWork();
  // The buttons of the next step appear where these were, so the second click of a double click must not count.
  const once = (event: MouseEvent) => event.detail > 1 && event.stopPropagation();
  const replace = async () => steer?.("continue", { steps: parse(replacement ?? "") });
  return (
    <>
      <form class="card sheet asking" onSubmit={work.submit(replace)}>
        <header>
          <h2>{heading}</h2>
          <p class="soft">At {run.at}</p>
        </header>
        {step && <StepLine step={step} words={words} />}
        {error && (
          <p class="problem as-written">
            <Icon name="alert" /> {capital(error.message)}
          </p>
        )}
        {replacement === undefined ? (
          <p class="soft">{advice}</p>
        ) : (
          <div class="field">
            <label for="replacement">Steps to run in its place</label>
            <textarea
              id="replacement"
              class="input code"
              rows={8}
              spellcheck={false}
              value={replacement}
              onInput={(event) => setReplacement(event.currentTarget.value)}
            />
            <span class="faint">If they work, they are proposed as a fix to the skill.</span>
          </div>
        )}
        <Problem failure={work.failure} />
        {steer && replacement === undefined && (
          <footer class="row mending" onClickCapture={once}>
            <Button kind="person" icon="refresh" onClick={() => steer("retry")}>
              Try again
            </Button>
            {run.inputs && <Button onClick={() => setCorrecting(true)}>Correct an input</Button>}
            {run.kind !== "rehearsal" && (
              <>
                <Button onClick={() => steer("skip")}>Skip it</Button>
                <Button onClick={() => steer("skip", { remove: true })}>Remove it</Button>
                <Show {...{ transport, run, steer }} />
                <Button onClick={() => setReplacement(JSON.stringify([{ do: step?.do, ...step }], null, 2))}>
                  Replace it
                </Button>
              </>
            )}
          </footer>
        )}
        {replacement !== undefined && (
          <div class="row">
            <Button kind="person" type="submit" busy={work.busy}>
              Run these steps
            </Button>
            <Button onClick={() => setReplacement(undefined)}>Back</Button>
          </div>
        )}
      </form>
      {steer && correcting && (
        <EditValues
          title="Correct an input"
          advice="The step is tried again. Those before it are not, so what they typed stays."
          verb="Try again"
          values={run.inputs ?? {}}
          onSubmit={(inputs) => steer("retry", { inputs })}
          onClose={() => setCorrecting(false)}
        />
      )}
    </>
  );
}

/** Records a person doing the step on the screen, and puts that in its place. */
function Show({ transport, run: { id, computer }, steer }: Omit<Props, "waiting">) {
  const title = `A step of ${id}`;
  const { lesson } = useLessons(transport, { action: "on", computer }).value ?? {};
  if (lesson?.title !== title) {
    return (
      <Button onClick={() => transport.call("lesson", { action: "start", mode: "human", computer, title })}>
        Show it
      </Button>
    );
  }
  const use = async () => {
    await transport.call("lesson", { action: "finish", lesson: lesson.id });
    await steer?.("continue", { lesson: lesson.id });
  };
  return (
    <>
      <Go class="button" href={`/c/${computer}`}>
        Do it on the screen
      </Go>
      <Button kind="person" onClick={use}>
        Go on with what I showed
      </Button>
    </>
  );
}
