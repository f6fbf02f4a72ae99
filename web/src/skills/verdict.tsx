// How a version stands, and the buttons that decide on it.
import { useState } from "preact/hooks";
import { change } from "../manage/change";
import type { PageProps } from "../shell/pages";
import { Go } from "../shell/router";
import { Banner, Button, Confirm, capital, relative, type Tone } from "../ui";
import { runHref, type Version } from "./api";

const origins: Record<string, string> = {
  ai: "Saved by an agent",
  lesson: "From a lesson",
  edit: "Edited",
  fix: "Mended in a run",
  import: "Imported",
  relearn: "Learned again",
  environment: "New environment",
};

export const origin = ({ source }: Version): string => origins[source] ?? capital(source);

const headings: Record<Version["state"], [Tone, string]> = {
  current: ["agent", "is the current version"],
  proposed: ["person", "waits for approval"],
  draft: ["plain", "is a draft"],
  old: ["plain", "was current before"],
  rejected: ["plain", "was rejected"],
};

export function Verdict({ transport, can, version }: Pick<PageProps, "transport" | "can"> & { version: Version }) {
  const { state, rehearsal, decision, drift } = version;
  const [forcing, setForcing] = useState(false);
  const decide = (action: string, force?: boolean) =>
    change(transport, "skill", { action, name: version.skill, version: version.version, force });
  const ailing = state !== "old" && state !== "rejected" && (drift || rehearsal?.passed === false);
  const [tone, heading] = headings[state];
  const proven = rehearsal?.passed && state !== "rejected";
  return (
    <Banner
      tone={ailing ? "danger" : tone}
      icon={ailing ? "alert" : state === "current" ? "check" : "clock"}
      aria-label="This version"
    >
      <div class="grow banner-text">
        <h2>
          v{version.version} {heading}
        </h2>
        <p>
          {origin(version)} {relative(version.created)} ({version.author}). {version.note}
        </p>
        <p class="soft">
          {!rehearsal ? (
            "It has not been rehearsed."
          ) : (
            <>
              {rehearsal.run ? <Go href={runHref(rehearsal.run)}>Its rehearsal</Go> : "Its rehearsal"}
              {rehearsal.passed ? " passed " : " failed "}
              {relative(rehearsal.time)}
              {rehearsal.problem ? `, ${rehearsal.problem}` : "."}
            </>
          )}
          {decision?.forced && version.version > 1 && ` ${capital(decision.by)} approved it without one.`}
          {decision?.note && ` ${decision.note}`}
        </p>
        {drift && rehearsal?.passed !== false && <p>The software has changed: {drift}</p>}
      </div>
      {can.manage && (state === "proposed" || state === "draft") && (
        <Button onClick={() => decide("reject")}>Reject</Button>
      )}
      {can.manage && state === "old" && <Button onClick={() => decide("rollback")}>Roll back to this</Button>}
      {can.manage && state !== "old" && state !== "current" && (
        <Button kind={proven ? "person" : "plain"} onClick={() => (proven ? decide("approve") : setForcing(true))}>
          Approve
        </Button>
      )}
      {forcing && (
        <Confirm
          title={`Approve v${version.version}?`}
          verb="Approve anyway"
          onConfirm={() => decide("approve", true)}
          onClose={() => setForcing(false)}
        >
          {state === "rejected" ? "It was rejected." : "It has not passed a rehearsal."} Every later run of this skill
          will use it.
        </Confirm>
      )}
    </Banner>
  );
}
