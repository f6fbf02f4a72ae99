// The panel beside the screen, in which a person teaches.
import { useEffect, useRef, useState } from "preact/hooks";
import type { ViewProps } from "../computer/view";
import { Go } from "../shell/router";
import { Button, Field, NotYet, Problem, report, useWork } from "../ui";
import { type Lesson, lessonPage, underWay, useLessons } from "./api";
import { Outcome, Status, StepLine } from "./digest";
import { Discard, Draft } from "./draft";

function Start({ transport, computer, screen, onStarted }: ViewProps & { onStarted(): Promise<void> }) {
  const [title, setTitle] = useState("");
  const [video, setVideo] = useState(false);
  const work = useWork();
  const start = async () => {
    if (!screen.state?.handoff) await screen.act("take", {});
    await transport.call("lesson", { action: "start", mode: "human", computer, title, video });
    await onStarted();
  };
  return (
    <form class="stack lesson-part" aria-label="Start a lesson" onSubmit={work.submit(start)}>
      <p class="soft">
        Do a job once on the screen, and it can become a skill that runs with no model. Your clicks and keys are
        recorded, with pictures of the screen. What you type in a password field is not.
      </p>
      <Field label="What is the job?" placeholder="Add a customer" value={title} onChange={setTitle} required />
      <label class="row">
        <input type="checkbox" checked={video} onChange={() => setVideo(!video)} /> Also record a video
      </label>
      <Problem failure={work.failure} />
      <Button kind="person" type="submit" icon="record" busy={work.busy}>
        Start recording
      </Button>
    </form>
  );
}

function Controls({ transport, lesson, onChange }: ViewProps & { lesson: Lesson; onChange(): Promise<void> }) {
  const [text, setText] = useState("");
  const work = useWork();
  const act = async (action: string, args = {}) => {
    await transport.call("lesson", { action, lesson: lesson.id, ...args });
    await onChange();
  };
  const note = () => act("note", { text, screenshot: lesson.status === "recording" }).then(() => setText(""), report);
  const paused = lesson.status === "paused";
  return (
    <footer class="stack lesson-part">
      <form class="row" onSubmit={work.submit(note)}>
        <input
          class="input grow"
          aria-label="Note"
          placeholder="A note: why, or what to watch for"
          maxLength={2000}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <Button type="submit" disabled={!text.trim()} busy={work.busy}>
          Add note
        </Button>
      </form>
      <div class="row">
        <Discard transport={transport} lesson={lesson} onChange={onChange} />
        <span class="grow" />
        <Button icon={paused ? "play" : "pause"} onClick={() => act(paused ? "resume" : "pause")}>
          {paused ? "Resume" : "Pause"}
        </Button>
        <Button kind="primary" icon="check" onClick={() => act("finish")}>
          Finish
        </Button>
      </div>
    </footer>
  );
}

export default function Teach(props: ViewProps) {
  const { transport, computer } = props;
  const loaded = useLessons(transport, { action: "get", computer });
  const { value, failure, reload } = loaded;
  const [left, setLeft] = useState<string>();
  const scroller = useRef<HTMLDivElement>(null);
  const { lesson, digest } = value ?? {};
  const steps = digest?.steps ?? [];
  useEffect(() => scroller.current?.scrollTo({ top: scroller.current.scrollHeight }), [steps.length, lesson?.status]);

  if (!value && failure?.code !== "not_found") return <NotYet what="The lesson" loaded={loaded} />;
  if (!lesson || !digest || (lesson.id === left && !underWay(lesson))) return <Start {...props} onStarted={reload} />;
  return (
    <>
      <div class="row lesson-part lesson-head">
        <Go class="grow clip" href={lessonPage(lesson.id)}>
          {lesson.title}
        </Go>
        <Status lesson={lesson} />
        {!underWay(lesson) && (
          <Button kind="quiet" icon="plus" onClick={() => setLeft(lesson.id)}>
            New lesson
          </Button>
        )}
      </div>
      <div ref={scroller} class="stack lesson-part lesson-scroll">
        {lesson.problem && <p class="problem">{lesson.problem}</p>}
        {steps.length === 0 && underWay(lesson) && (
          <p class="faint">Do the job on the screen. Its steps appear here.</p>
        )}
        <ol class="lesson-steps" aria-label="Steps">
          {steps.map((step) => (
            <li key={step.time}>
              <StepLine step={step} />
            </li>
          ))}
        </ol>
        {!underWay(lesson) && <Outcome lesson={lesson} digest={digest} />}
        {lesson.status === "ready" && <Draft key={lesson.id} {...{ transport, lesson, digest }} onChange={reload} />}
      </div>
      {underWay(lesson) && <Controls {...props} lesson={lesson} onChange={reload} />}
    </>
  );
}
