// What one version changes from another.
import { useState } from "preact/hooks";
import type { Transport } from "../transport";
import { NotYet, plural, useLoad } from "../ui";
import { type Content, type Procedure, read, type Skill, type Version } from "./api";
import { diff } from "./diff";
import { Section } from "./parts";

const pairs = (values: object = {}) => Object.entries(values).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);

/** A step is given in words and, under them, whole, since one who approves it must see all that it does. */
const linesOf = ({ steps, ...rest }: Procedure, words: string[] = []) => [
  ...pairs(rest),
  ...steps.map(({ do: verb, ...fields }, i) => `${words[i] ?? verb}\n${[verb, ...pairs(fields)].join("  ")}`),
];

function LineText({ text }: { text: string }) {
  const [words, whole] = text.split(/\n(.*)/s);
  return whole === undefined ? (
    text
  ) : (
    <>
      <span class="diff-words">{words}</span>
      {`\n${whole}`}
    </>
  );
}

/** Lays a version out as lines under titles. Only the files in `fetched` get their text. */
async function partsOf(transport: Transport, skill: string, version: number, content: Content, fetched: Set<string>) {
  const { procedures = {}, checks = [], inputs, environment, ...rest } = content.spec;
  const parts = new Map([
    ["SKILL.md", content.skill_md.trimEnd().split("\n")],
    ["Inputs", pairs(inputs)],
    ...Object.entries(procedures).map(([name, each]): [string, string[]] => [
      `Procedure ${name}`,
      linesOf(each, content.words?.[name]),
    ]),
    ["Checks", checks.flatMap((check, i) => linesOf(check, content.words?.[`checks.${i}`]))],
    ["Environment", pairs(environment)],
    ["The rest of the spec", pairs(rest)],
  ]);
  for (const { path, sha256 } of content.files?.filter(({ path }) => fetched.has(path)) ?? []) {
    const file = (await read(transport, { action: "get", name: skill, version, path })).content?.files?.[0];
    parts.set(`File ${path}`, file?.content?.split("\n") ?? [`${file?.bytes ?? 0} bytes, SHA-256 ${sha256}`]);
  }
  return parts;
}

async function changes(transport: Transport, { skill, version }: Version, content: Content, from: number) {
  const other = (await read(transport, { action: "get", name: skill, version: from })).content ?? content;
  const unmatched = (a: Content, b: Content) =>
    a.files?.filter((file) => !b.files?.some(({ path, sha256 }) => path === file.path && sha256 === file.sha256)) ?? [];
  const fetched = new Set([...unmatched(content, other), ...unmatched(other, content)].map(({ path }) => path));
  const [before, after] = await Promise.all([
    partsOf(transport, skill, from, other, fetched),
    partsOf(transport, skill, version, content, fetched),
  ]);
  return [...new Set([...after.keys(), ...before.keys()])]
    .map((title) => ({ title, lines: diff(before.get(title) ?? [], after.get(title) ?? []) }))
    .filter(({ lines }) => lines.length > 0);
}

export function Compare(props: {
  transport: Transport;
  skill: Skill;
  versions: Version[];
  version: Version;
  content: Content;
}) {
  const { transport, skill, version, content } = props;
  const others = props.versions.filter((each) => each !== version);
  // What matters to an approval is what it would replace.
  const usual = (version.state !== "current" && skill.current) || version.base || others[0]?.version;
  const [from, setFrom] = useState(usual ?? version.version);
  const loaded = useLoad(() => changes(transport, version, content, from), [from]);
  return (
    <>
      <label class="row soft">
        What v{version.version} changes from
        <select class="input narrow" value={from} onChange={(event) => setFrom(Number(event.currentTarget.value))}>
          {others.map((each) => (
            <option key={each.version} value={each.version}>
              v{each.version}, {each.state}
            </option>
          ))}
        </select>
      </label>
      {!loaded.value || loaded.failure ? (
        <NotYet what="The comparison" loaded={loaded} />
      ) : loaded.value.length === 0 ? (
        <p class="card sheet soft">Nothing. The two hold the same.</p>
      ) : (
        loaded.value.map(({ title, lines }) => (
          <Section key={title} title={title}>
            <div class="diff">
              {lines.map(({ kind, text }, i) => {
                const line =
                  kind === "gap" ? `${plural(Number(text), "line")} without a change` : <LineText text={text} />;
                if (kind === "added") return <ins key={i}>{line}</ins>;
                if (kind === "removed") return <del key={i}>{line}</del>;
                return (
                  <div key={i} data-kind={kind}>
                    {line}
                  </div>
                );
              })}
            </div>
          </Section>
        ))
      )}
    </>
  );
}
