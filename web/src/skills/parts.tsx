// The small pieces that the pages of skills, runs and the inbox share.
import type { ComponentChildren } from "preact";
import { Go } from "../shell/router";
import { asText, Badge, capital, Icon, relative, type Tone } from "../ui";
import { type Run, runHref, type Step } from "./api";
import "./skills.css";

const tones: Record<string, Tone> = {
  current: "agent",
  proposed: "person",
  running: "agent",
  succeeded: "agent",
  needs_input: "person",
  needs_help: "person",
  failed: "danger",
};

export function State({ of }: { of: string }) {
  return (
    <Badge tone={tones[of]}>
      {of === "running" && <span class="spinner" />}
      {of === "needs_input" ? "Needs an answer" : capital(of.replace("_", " "))}
    </Badge>
  );
}

/** Shows a text with its {{placeholders}} marked. */
function Marked({ text }: { text: string }) {
  return <>{text.split(/(\{\{[^{}]+\}\})/).map((part, i) => (i % 2 ? <mark key={i}>{part}</mark> : part))}</>;
}

/** A step in words, with all of it a click away. */
export function StepLine({ step, words }: { step: Step; words: string | undefined }) {
  return (
    <details class="skill-step">
      <summary>
        <Marked text={words ?? asText(step.do)} />
      </summary>
      <pre class="well">
        <Marked text={JSON.stringify({ do: step.do, ...step }, null, 2)} />
      </pre>
    </details>
  );
}

export function Section({ title, hint, children }: { title: string; hint?: string; children: ComponentChildren }) {
  return (
    <section class="card sheet" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {hint && <p class="soft">{hint}</p>}
      </header>
      {children}
    </section>
  );
}

/** Values by name. With none it shows nothing. */
export function Values({ title, values = {} }: { title: string; values?: object }) {
  return Object.keys(values).length === 0 ? null : (
    <Section title={title}>
      <dl class="pairs">
        {Object.entries(values).map(([name, value]) => (
          <div key={name}>
            <dt class="soft">{name}</dt>
            <dd>
              <code>{asText(value)}</code>
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}

export function Back({ href, label }: { href: string; label: string }) {
  return (
    <Go class="button quiet square" href={href} aria-label={label}>
      <Icon name="back" />
    </Go>
  );
}

export function titleOf({ kind, skill, version, procedure, row }: Run): string {
  const what = skill ? `${skill} v${version}` : "A list of steps";
  if (row) return `Row ${row} of ${what}`;
  if (kind !== "run") return `${capital(kind)} of ${what}`;
  return procedure && procedure !== "main" ? `${procedure} of ${what}` : what;
}

export function RunList({ runs }: { runs: Run[] }) {
  return (
    <ul class="card lines">
      {runs.map((run) => (
        <li key={run.id}>
          <Go href={runHref(run.id)}>
            <div class="grow">
              <h3 class="clip">{titleOf(run)}</h3>
              <p class="faint clip">
                {run.computer} · {run.by} · {relative(run.created)}
              </p>
            </div>
            <State of={run.status} />
          </Go>
        </li>
      ))}
    </ul>
  );
}
