// The page of skills: their list, or the one that the address names.
import { useRef, useState } from "preact/hooks";
import { change } from "../manage/change";
import type { PageProps } from "../shell/pages";
import { Go, go } from "../shell/router";
import { Badge, Button, Empty, NotYet, relative, report, Segments } from "../ui";
import { type Skill, skillHref, useLive } from "./api";
import { SkillPage } from "./skill";

export default function Skills(props: PageProps) {
  const name = props.route.query.get("skill");
  return name ? <SkillPage key={name} name={name} {...props} /> : <List {...props} />;
}

const shelves = [
  { value: "used", label: "In use" },
  { value: "archived", label: "Archived" },
] as const;

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

function List({ transport, can }: PageProps) {
  const [query, setQuery] = useState("");
  const [shelf, setShelf] = useState<"used" | "archived">("used");
  const list = useLive(transport, { action: "list", query, archived: true });
  const shown = list.value?.skills?.filter(({ archived }) => Boolean(archived) === (shelf === "archived")) ?? [];
  const picker = useRef<HTMLInputElement>(null);
  const upload = async (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (!file) return;
    const zip_b64 = await base64Of(file);
    input.value = "";
    const { version } = await change(transport, "skill", { action: "import", zip_b64 });
    if (version) go(skillHref(version.skill, version.version));
  };
  return (
    <>
      <div class="page-head">
        <h1>Skills</h1>
        <input
          class="input skill-search"
          type="search"
          aria-label="Search"
          placeholder="Search"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        <Segments label="Shelf" value={shelf} choices={shelves} onChange={setShelf} />
        {can.manage && (
          <Button icon="upload" onClick={() => picker.current?.click()}>
            Import a zip
          </Button>
        )}
        <input ref={picker} hidden type="file" accept=".zip" onChange={(e) => upload(e.currentTarget).catch(report)} />
      </div>
      {!list.value ? (
        <NotYet what="The list" loaded={list} />
      ) : shown.length > 0 ? (
        <ul class="skills">
          {shown.map((skill) => (
            <Card key={skill.name} skill={skill} />
          ))}
        </ul>
      ) : query || shelf === "archived" ? (
        <Empty icon="book" title={query ? "No skill matches" : "Nothing is archived"} />
      ) : (
        <Empty icon="book" tone="agent" title="No skills yet">
          <p>
            A skill is a job that was done once, and now replays with no model. Ask an agent to save one, or teach it.
          </p>
        </Empty>
      )}
    </>
  );
}

function Card({ skill }: { skill: Skill }) {
  return (
    <li aria-label={skill.name}>
      <Go class="card" href={skillHref(skill.name)}>
        <div class="row">
          <h2 class="grow clip">{skill.name}</h2>
          {skill.proposed && <Badge tone="person">{skill.proposed} proposed</Badge>}
          {skill.current ? (
            <Badge tone="agent">v{skill.current}</Badge>
          ) : (
            !skill.proposed && <Badge>Not approved</Badge>
          )}
        </div>
        <p class="soft">{skill.description}</p>
        <p class="faint clip">
          {[skill.kind === "way" ? "Advice" : "Replays", ...(skill.apps ?? []), relative(skill.updated)].join(" · ")}
        </p>
      </Go>
    </li>
  );
}
