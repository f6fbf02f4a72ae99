// All that a version holds.
import { useState } from "preact/hooks";
import type { Transport } from "../transport";
import { asText, Badge, bytes, NotYet, useLoad } from "../ui";
import { type Content, type Param, type Procedure, read, type Version } from "./api";
import { Markdown } from "./markdown";
import { Section, StepLine, Values } from "./parts";

export function Contents({
  transport,
  version,
  content,
}: {
  transport: Transport;
  version: Version;
  content: Content;
}) {
  const { spec, files, instructions, words } = content;
  const procedures = Object.entries(spec.procedures ?? {}).sort(([a], [b]) => +(b === "main") - +(a === "main"));
  return (
    <>
      {instructions && (
        <Section title="Instructions">
          <Markdown text={instructions} />
        </Section>
      )}
      {spec.inputs && (
        <Section title="Inputs">
          <Params params={spec.inputs} />
        </Section>
      )}
      {procedures.map(([name, procedure]) => (
        <Steps
          key={name}
          title={name === "main" ? "Steps" : `Procedure ${name}`}
          {...procedure}
          words={words?.[name]}
        />
      ))}
      {spec.checks?.map((check, i) => (
        <Steps key={i} title={`Check: ${check.name}`} {...check} words={words?.[`checks.${i}`]} />
      ))}
      {spec.traps && (
        <Section title="Traps">
          {spec.traps.map(({ title, detail, fix }, i) => (
            <div key={i}>
              <h3>{title}</h3>
              <p class="soft">{detail}</p>
              <p>{fix}</p>
            </div>
          ))}
        </Section>
      )}
      <Values title="Environment" values={spec.environment} />
      <Values title="Network" values={spec.hosts && { needs: spec.hosts.join(", ") }} />
      <Values title="Frames" values={spec.frames} />
      {files && (
        <Section title="Files">
          {files.map(({ path, bytes: size = 0 }) => (
            <File key={path} {...{ transport, version, path, size }} />
          ))}
        </Section>
      )}
    </>
  );
}

function Steps({ title, description, params, steps, words }: Procedure & { title: string; words?: string[] }) {
  return (
    <Section title={title} hint={description}>
      {params && <Params params={params} />}
      <ol class="skill-steps">
        {steps.map((step, i) => (
          <li key={i}>
            <StepLine step={step} words={words?.[i]} />
          </li>
        ))}
      </ol>
    </Section>
  );
}

function Params({ params }: { params: Record<string, Param> }) {
  return (
    <dl class="pairs">
      {Object.entries(params).map(([name, param]) => (
        <div key={name}>
          <dt>
            <code>
              <mark>{name}</mark>
            </code>
          </dt>
          <dd>
            {param.description} {param.required && param.default === undefined && <Badge>Required</Badge>}
            <p class="faint">
              {[
                param.enum?.map(asText).join(", ") ?? param.type ?? "any",
                param.default !== undefined && `by default ${asText(param.default)}`,
                param.example !== undefined && `such as ${asText(param.example)}`,
              ]
                .filter(Boolean)
                .join(" · ")}
            </p>
          </dd>
        </div>
      ))}
    </dl>
  );
}

function File({
  transport,
  version,
  path,
  size,
}: {
  transport: Transport;
  version: Version;
  path: string;
  size: number;
}) {
  const [open, setOpen] = useState(false);
  const args = { action: "get", name: version.skill, version: version.version, path };
  const loaded = useLoad(async () => (open ? (await read(transport, args)).content?.files?.[0] : undefined), [open]);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <code>{path}</code> <span class="faint">{bytes(size)}</span>
      </summary>
      {loaded.value ? (
        <pre class="well">{loaded.value.content_b64 ? "It is not text." : loaded.value.content}</pre>
      ) : (
        open && <NotYet what="The file" loaded={loaded} />
      )}
    </details>
  );
}
