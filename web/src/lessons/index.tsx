// The list of lessons, and one lesson's digest with its keyframes.
import { useState } from "preact/hooks";
import type { PageProps } from "../shell/pages";
import { Go } from "../shell/router";
import { Empty, NotYet, relative } from "../ui";
import { lessonPage, useLessons } from "./api";
import { Keyframe, Outcome, Status, StepLine } from "./digest";
import { Discard, Draft } from "./draft";

function List({ transport }: PageProps) {
  const list = useLessons(transport, { action: "list" });
  const { value } = list;
  return (
    <>
      <div class="page-head">
        <h1>Lessons</h1>
      </div>
      {value?.lessons ? (
        <ul class="card lesson-list">
          {value.lessons.map((lesson) => (
            <li key={lesson.id}>
              <Go class="row" href={lessonPage(lesson.id)}>
                <span class="grow clip">{lesson.title}</span>
                <span class="faint clip">
                  {[lesson.version && `${lesson.skill} v${lesson.version}`, lesson.computer, relative(lesson.started)]
                    .filter(Boolean)
                    .join(" · ")}
                </span>
                <Status lesson={lesson} />
              </Go>
            </li>
          ))}
        </ul>
      ) : value ? (
        <Empty icon="book" tone="person" title="No lessons yet">
          <p>Open a computer and press Teach, to record a job as you do it.</p>
        </Empty>
      ) : (
        <NotYet what="The lessons" loaded={list} />
      )}
    </>
  );
}

function One({ transport, can, id }: PageProps & { id: string }) {
  const loaded = useLessons(transport, { action: "get", lesson: id });
  const [chosen, setChosen] = useState(0);
  const { lesson, digest } = loaded.value ?? {};
  if (!lesson) return <NotYet what="The lesson" loaded={loaded} />;
  const steps = digest?.steps ?? [];
  const frame = steps.slice(0, chosen + 1).findLast((step) => step.frame)?.frame ?? digest?.frame;
  const part = { transport, lesson, onChange: loaded.reload };
  return (
    <>
      <div class="page-head">
        <div class="row">
          <h1 class="clip">{lesson.title}</h1>
          <Status lesson={lesson} />
        </div>
        <Go href={`/c/${lesson.computer}`}>
          On {lesson.computer}, {relative(lesson.started)}
        </Go>
      </div>
      {lesson.problem && <p class="problem">{lesson.problem}</p>}
      {digest && (
        <div class="lesson-page">
          <div class="stack">
            {lesson.goal && <p class="soft">{lesson.goal}</p>}
            <ol class="card lesson-steps" aria-label="Steps">
              {steps.map((step, i) => (
                <li key={step.time}>
                  <button type="button" aria-pressed={i === chosen} onClick={() => setChosen(i)}>
                    <StepLine step={step} />
                  </button>
                </li>
              ))}
            </ol>
            <Outcome lesson={lesson} digest={digest} />
            {can.manage && lesson.status === "ready" && <Draft {...part} digest={digest} />}
            {can.manage && lesson.status !== "ready" && <Discard {...part} />}
          </div>
          <div class="stack lesson-aside">
            <Keyframe transport={transport} lesson={lesson.id} frame={frame} />
            {Boolean(steps[chosen]?.step) && (
              <details>
                <summary>The step that does it again</summary>
                <pre>{JSON.stringify(steps[chosen]?.step, null, 2)}</pre>
              </details>
            )}
          </div>
        </div>
      )}
    </>
  );
}

export default function Lessons(props: PageProps) {
  const id = props.route.query.get("lesson");
  return id ? <One key={id} {...props} id={id} /> : <List {...props} />;
}
