// What can be done with a lesson that has ended.

import { useState } from "preact/hooks";
import { Go } from "../shell/router";
import { skillHref } from "../skills/api";
import type { Transport } from "../transport";
import { Button, Confirm, Field, Problem, useWork } from "../ui";
import type { Digest, Lesson } from "./api";

interface Props {
  transport: Transport;
  lesson: Lesson;
  onChange(): Promise<void>;
}

export function Discard({ transport, lesson, onChange }: Props) {
  const [asking, setAsking] = useState(false);
  const discard = () => transport.call("lesson", { action: "discard", lesson: lesson.id }).then(onChange);
  return (
    <>
      <Button kind="quiet" icon="trash" onClick={() => setAsking(true)}>
        Discard
      </Button>
      {asking && (
        <Confirm title="Discard this lesson?" verb="Discard it" onConfirm={discard} onClose={() => setAsking(false)}>
          Its steps, notes and keyframes are deleted. A skill that was made from it stays.
        </Confirm>
      )}
    </>
  );
}

const slug = (title: string) =>
  title
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, 64)
    .replace(/^-|-$/g, "");

export function Draft(props: Props & { digest: Digest }) {
  const { transport, lesson, digest, onChange } = props;
  const offered = Object.entries(digest.inputs ?? {});
  const [name, setName] = useState(lesson.skill ?? slug(lesson.title));
  const [description, setDescription] = useState(lesson.goal ?? "");
  const [fixed, setFixed] = useState<string[]>([]);
  const [names, setNames] = useState<Record<string, string>>({});
  const work = useWork();
  const draft = async () => {
    const rename = Object.fromEntries(Object.entries(names).filter(([input]) => !fixed.includes(input)));
    await transport.call("lesson", { action: "draft", lesson: lesson.id, name, description, fixed, rename });
    await onChange();
  };
  if (lesson.version && lesson.skill) {
    return (
      <div class="row spread">
        <Go class="button primary" href={skillHref(lesson.skill, lesson.version)}>
          Open {lesson.skill} v{lesson.version}
        </Go>
        <Discard {...props} />
      </div>
    );
  }
  return (
    <div class="stack">
      <form class="stack" aria-label="Draft a skill" onSubmit={work.submit(draft)}>
        <Field label="Skill name" value={name} onChange={setName} required />
        <Field label="What it does, and when to use it" value={description} onChange={setDescription} />
        {offered.length > 0 && (
          <fieldset class="lesson-inputs">
            <legend>Inputs that a run can change</legend>
            {offered.map(([input, value]) => (
              <div key={input} class="row">
                <input
                  type="checkbox"
                  aria-label={input}
                  checked={!fixed.includes(input)}
                  onChange={() =>
                    setFixed(fixed.includes(input) ? fixed.filter((n) => n !== input) : [...fixed, input])
                  }
                />
                <input
                  class="input"
                  aria-label="Its name"
                  value={names[input] ?? input}
                  onInput={({ currentTarget }) => setNames({ ...names, [input]: currentTarget.value })}
                />
                <span class="faint clip">{value}</span>
              </div>
            ))}
          </fieldset>
        )}
        <Problem failure={work.failure} />
        <Button kind="primary" type="submit" icon="spark" busy={work.busy}>
          Make the draft
        </Button>
      </form>
      <Discard {...props} />
    </div>
  );
}
