// The page of all that waits for someone.
import { lessonPage } from "../lessons/api";
import type { PageProps } from "../shell/pages";
import { Go } from "../shell/router";
import { Empty, Icon, type IconName, NotYet, relative, type Tone } from "../ui";
import { type InboxItem, runHref, skillHref, useLive } from "./api";

const kinds: Record<string, [Tone, IconName, heading: string, invitation: string]> = {
  run_needs_input: ["person", "say", "A run has a question", "Answer"],
  run_needs_help: ["person", "hand", "A run is stuck", "Help"],
  version_proposed: ["agent", "book", "A version waits for approval", "Review"],
  lesson_ready: ["agent", "record", "A lesson can become a skill", "Open"],
  rehearsal_failed: ["danger", "alert", "A rehearsal failed", "Open"],
  fingerprint_drift: ["danger", "refresh", "A skill’s software has changed", "Open"],
};

function hrefOf({ kind, run, lesson, skill = "", version }: InboxItem): string {
  if (lesson) return lessonPage(lesson);
  return run && kind.startsWith("run_") ? runHref(run) : skillHref(skill, version);
}

export default function Inbox({ transport }: PageProps) {
  const loaded = useLive(transport, { action: "inbox" });
  return (
    <>
      <div class="page-head">
        <h1>Inbox</h1>
      </div>
      {!loaded.value ? (
        <NotYet what="The inbox" loaded={loaded} />
      ) : loaded.value.inbox ? (
        <ul class="card lines">
          {loaded.value.inbox.map((item) => {
            const [tone, icon, heading, invitation] = kinds[item.kind] ?? ["plain", "inbox", item.kind, "Open"];
            return (
              <li key={hrefOf(item)} data-tone={tone}>
                <Go href={hrefOf(item)}>
                  <span class="banner-icon">
                    <Icon name={icon} size={20} />
                  </span>
                  <div class="grow">
                    <h3>{heading}</h3>
                    <p class="soft clamped">{item.title}</p>
                  </div>
                  <span class="faint wide-only">{relative(item.time)}</span>
                  <span class="button wide-only invitation">{invitation}</span>
                </Go>
              </li>
            );
          })}
        </ul>
      ) : (
        <Empty icon="inbox" tone="agent" title="Nothing waits for you">
          <p>Runs that ask or get stuck, and versions to approve, show up here.</p>
        </Empty>
      )}
    </>
  );
}
