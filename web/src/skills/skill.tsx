// One skill: a version to read or to compare, beside the list of them all.
import { useState } from "preact/hooks";
import { change } from "../manage/change";
import type { PageProps } from "../shell/pages";
import { Go, go } from "../shell/router";
import { fromBase64, save } from "../transport";
import { Badge, Button, MenuItem, NotYet, Popover, relative, Segments, toast, useLoad } from "../ui";
import { read, type Skill, skillHref, useLive, type Version } from "./api";
import { Compare } from "./compare";
import { Contents } from "./contents";
import { EditValues } from "./inputs";
import { Back, RunList, State } from "./parts";
import { Start } from "./start";
import { origin, Verdict } from "./verdict";

type Props = PageProps & { name: string };

export function SkillPage(props: Props) {
  const loaded = useLive(props.transport, { action: "versions", name: props.name });
  const { skill, versions = [] } = loaded.value ?? {};
  const number = Number(props.route.query.get("version")) || skill?.current || skill?.latest;
  const version = versions.find((each) => each.version === number) ?? versions[0];
  if (!skill || !version) return <NotYet what="The skill" loaded={loaded} />;
  return <Shown key={version.version} {...props} {...{ skill, versions, version }} />;
}

const views = [
  { value: "contents", label: "Contents" },
  { value: "changes", label: "Changes" },
] as const;

function Shown(props: Props & { skill: Skill; versions: Version[]; version: Version }) {
  const { transport, can, name, skill, versions, version } = props;
  const get = useLoad(() => read(transport, { action: "get", name, version: version.version }), []);
  const runs = useLive(transport, { action: "runs", name }).value?.runs?.slice(0, 5) ?? [];
  const undecided = version.state === "proposed" && skill.current;
  const [view, setView] = useState<"contents" | "changes">(undecided ? "changes" : "contents");
  const [starting, setStarting] = useState<"run" | "rehearse">();
  const [renaming, setRenaming] = useState(false);
  const rename = async (names: Record<string, string>) => {
    const saved = await change(transport, "skill", { action: "save", name, version: version.version, rename: names });
    go(skillHref(name, saved.version?.version));
  };
  const content = get.value?.content;
  const usable = can.manage && !skill.archived && content;
  return (
    <>
      <div class="page-head">
        <div class="row title">
          <Back href="/?page=skills" label="All skills" />
          <h1 class="clip">{name}</h1>
          {skill.archived && <Badge>Archived</Badge>}
          {skill.weekly && <Badge>Rehearsed weekly</Badge>}
        </div>
        {usable && (
          <Button icon="refresh" onClick={() => setStarting("rehearse")}>
            Rehearse
          </Button>
        )}
        {usable && content.spec.procedures && (
          <Button kind="primary" icon="play" onClick={() => setStarting("run")}>
            Run
          </Button>
        )}
        <Menu {...props} onRename={usable && content.spec.inputs ? () => setRenaming(true) : undefined} />
      </div>
      <p class="soft lead">{skill.description}</p>
      <div class="sided">
        <div class="stack">
          <Verdict {...{ transport, can, version }} />
          {versions.length > 1 && (
            <div class="row">
              <Segments label="View" value={view} choices={views} onChange={setView} />
            </div>
          )}
          {!content ? (
            <NotYet what="This version" loaded={get} />
          ) : view === "changes" ? (
            <Compare {...{ transport, skill, versions, version, content }} />
          ) : (
            <Contents {...{ transport, version, content }} />
          )}
        </div>
        <aside class="stack">
          <h2>Versions</h2>
          <ul class="card lines" aria-label="Versions">
            {versions.map((each) => (
              <li key={each.version}>
                <Go href={skillHref(name, each.version)} aria-current={each === version ? "true" : undefined}>
                  <div class="grow">
                    <h3>v{each.version}</h3>
                    <p class="faint clip">
                      {origin(each)} · {relative(each.created)}
                    </p>
                  </div>
                  <State of={each.state} />
                </Go>
              </li>
            ))}
          </ul>
          {runs.length > 0 && <h2>Latest runs</h2>}
          {runs.length > 0 && <RunList runs={runs} />}
        </aside>
      </div>
      {renaming && (
        <EditValues
          title="Rename the inputs"
          advice="This proposes a new version."
          verb="Rename"
          values={Object.fromEntries(Object.keys(content?.spec.inputs ?? {}).map((input) => [input, input]))}
          onSubmit={rename}
          onClose={() => setRenaming(false)}
        />
      )}
      {starting && content && (
        <Start
          {...{ transport, version }}
          action={starting}
          spec={content.spec}
          onClose={() => setStarting(undefined)}
        />
      )}
    </>
  );
}

function Menu({
  transport,
  can,
  name,
  skill,
  version,
  onRename,
}: Props & { skill: Skill; version: Version; onRename?(): void }) {
  const download = async () => {
    const { zip_b64 = "" } = await read(transport, { action: "export", name, version: version.version });
    save(new Blob([fromBase64(zip_b64)]), `${name}.zip`);
  };
  const weekly = async () => {
    await change(transport, "skill", { action: "weekly", name, off: skill.weekly });
    toast(skill.weekly ? "It is no longer rehearsed weekly." : "The current version will be rehearsed every week.");
  };
  const shelve = () => change(transport, "skill", { action: skill.archived ? "unarchive" : "archive", name });
  return (
    <Popover button={{ icon: "more", label: "More" }}>
      <MenuItem icon="download" onClick={download}>
        Export v{version.version} as a zip
      </MenuItem>
      {onRename && (
        <MenuItem icon="book" onClick={onRename}>
          Rename the inputs
        </MenuItem>
      )}
      {can.manage && (
        <>
          <MenuItem icon="clock" onClick={weekly}>
            {skill.weekly ? "Stop weekly rehearsals" : "Rehearse every week"}
          </MenuItem>
          <MenuItem icon="inbox" onClick={shelve}>
            {skill.archived ? "Put back into use" : "Archive"}
          </MenuItem>
        </>
      )}
    </Popover>
  );
}
