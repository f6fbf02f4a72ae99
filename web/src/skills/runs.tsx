// The page of runs: their list, or the one that the address names.
import { Thumbnail } from "../computers/thumbnail";
import { change } from "../manage/change";
import type { PageProps } from "../shell/pages";
import { Go } from "../shell/router";
import {
  Banner,
  Button,
  capital,
  duration,
  Empty,
  Icon,
  type IconName,
  NotYet,
  plural,
  relative,
  type Tone,
  useLoad,
} from "../ui";
import { type Run, runHref, skillHref, useLive } from "./api";
import { Back, RunList, Section, State, titleOf, Values } from "./parts";
import { Rows } from "./rows";
import { Question, Stuck } from "./waiting";

export default function Runs(props: PageProps) {
  const id = props.route.query.get("run");
  return id ? <RunPage key={id} id={id} {...props} /> : <List {...props} />;
}

function List({ transport }: PageProps) {
  const list = useLive(transport, { action: "runs" });
  return (
    <>
      <div class="page-head">
        <h1>Runs</h1>
      </div>
      {!list.value ? (
        <NotYet what="The list" loaded={list} />
      ) : list.value.runs ? (
        <RunList runs={list.value.runs} />
      ) : (
        <Empty icon="play" tone="agent" title="No runs yet">
          <p>When you or an agent run a skill or rehearse one, it shows here.</p>
        </Empty>
      )}
    </>
  );
}

function RunPage({ transport, can, id }: PageProps & { id: string }) {
  const loaded = useLive(transport, { action: "status", run: id });
  const run = loaded.value?.run;
  if (!run) return <NotYet what="The run" loaded={loaded} />;
  const { waiting } = run;
  const busy = run.status === "running" || run.status === "queued";
  const steer = (action: string, args = {}) =>
    change(transport, "skill", { action, run: id, at: run.at, wait_s: 0, ...args });
  const mayMend = can.manage && (busy || waiting) ? steer : undefined;
  const Waits = waiting?.reason === "ask" ? Question : Stuck;
  return (
    <>
      <div class="page-head">
        <div class="row title">
          <Back href="/?page=runs" label="All runs" />
          <h1 class="clip">{titleOf(run)}</h1>
          <State of={run.status} />
        </div>
        {run.skill && (
          <Go class="button" href={skillHref(run.skill, run.version)}>
            <Icon name="book" />
            Open the skill
          </Go>
        )}
        {run.batch && (
          <Go class="button" href={runHref(run.batch)}>
            All rows
          </Go>
        )}
        {mayMend && (
          <Button kind="danger" icon="stop" onClick={() => change(transport, "skill", { action: "cancel", run: id })}>
            Cancel the run
          </Button>
        )}
      </div>
      <p class="soft lead">
        Started {relative(run.created)} by {run.by}, on {run.computer}. <span class="faint">{id}</span>
      </p>
      <div class="sided">
        <div class="stack">
          {waiting && waiting.reason !== "rows" && (
            <Waits key={run.updated} {...{ transport, run, waiting }} steer={mayMend} />
          )}
          {!waiting && !busy && <Ending run={run} />}
          {run.rows && <Rows {...{ transport, run }} steer={mayMend} />}
          <Log run={run} busy={busy} />
        </div>
        <aside class="stack">
          <Computer {...{ transport, run }} />
          <Values title="Inputs" values={run.inputs} />
          <Values title="Results" values={run.outputs} />
          {run.notes?.map((note, i) => (
            <p key={i} class="faint">
              {note}
            </p>
          ))}
        </aside>
      </div>
    </>
  );
}

function Ending({ run }: { run: Run }) {
  const rehearsal = run.kind === "rehearsal";
  const skipped = run.skipped ?? run.rows?.filter(({ status }) => status === "skipped").length;
  const done = plural(run.done, run.rows ? "row" : "step");
  const [tone, icon, heading]: [Tone, IconName, string] =
    run.status === "succeeded"
      ? [
          "agent",
          "check",
          rehearsal ? "The rehearsal passed" : `Finished, in ${done}${skipped ? `, with ${skipped} left out` : ""}`,
        ]
      : run.status === "failed"
        ? ["danger", "alert", `Failed at ${run.at}`]
        : ["plain", "stop", `Cancelled after ${done}`];
  return (
    <Banner tone={tone} icon={icon}>
      <div class="grow banner-text">
        <h2>{heading}</h2>
        {run.error && <p class="as-written">{capital(run.error.message)}</p>}
        {run.status === "failed" && run.launched && !run.keep && (
          <p class="soft">Its computer is gone. To see how the step left it, start it again, and keep the computer.</p>
        )}
        {run.fixes?.map(({ skill, version }) => (
          <p key={`${skill} ${version}`}>
            Its mended steps are proposed as{" "}
            <Go href={skillHref(skill, version)}>
              {skill} v{version}
            </Go>
            .
          </p>
        ))}
      </div>
    </Banner>
  );
}

const marks: Record<string, [Tone, IconName]> = {
  ok: ["agent", "check"],
  failed: ["danger", "close"],
  skipped: ["plain", "forward"],
  unneeded: ["plain", "forward"],
  removed: ["plain", "forward"],
  repaired: ["person", "spark"],
};

function Log({ run, busy }: { run: Run; busy: boolean }) {
  if (run.rows || (!run.log && !busy)) return null;
  return (
    <Section title="Steps">
      <ol class="run-log">
        {run.log?.map((line, i) => {
          const [tone, icon] = marks[line.outcome] ?? ["person", "user"];
          return (
            <li key={i} data-tone={tone}>
              <Icon name={icon} />
              <details class="grow">
                <summary class="row">
                  <span class="grow clip">{line.words ?? `${capital(line.do)} ${line.what ?? ""}`}</span>
                  {line.outcome !== "ok" && <span class="outcome">{line.outcome}</span>}
                  <span class="faint wide-only clip place">
                    {[line.ms > 0 && duration(line.ms), line.at !== line.do && line.at].filter(Boolean).join(" · ")}
                  </span>
                </summary>
                <pre class="well">{line.text || "It had nothing to report."}</pre>
              </details>
            </li>
          );
        })}
        {busy && (
          <li data-tone="agent">
            <span class="spinner" />
            <span class="soft">{run.status === "queued" ? "Waiting for its turn" : run.at}</span>
          </li>
        )}
      </ol>
    </Section>
  );
}

/** A way to the run's computer, for as long as that exists. */
function Computer({ transport, run }: Pick<PageProps, "transport"> & { run: Run }) {
  const list = useLoad(
    () => transport.call("computer", { action: "list" }),
    [run.status, run.log?.length === undefined],
  );
  const about = list.value?.result?.computers?.find(({ name }) => name === run.computer);
  return about ? (
    <Go class="card run-computer" href={`/c/${about.name}`}>
      {about.screen && about.state === "running" && (
        <div class="run-picture">
          <Thumbnail transport={transport} computer={about.name} />
        </div>
      )}
      <div class="row">
        <Icon name={about.screen ? "screen" : "terminal"} />
        <span class="grow clip">Open {about.name}</span>
        <Icon name="forward" />
      </div>
    </Go>
  ) : null;
}
