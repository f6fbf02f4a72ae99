// The questions that wait for the owner, and how the gates stand. It is at the top of every page of theirs.
import { useEffect } from "preact/hooks";
import { useReload } from "../events";
import type { Transport } from "../transport";
import { Banner, useLoad, useTitleAlert } from "../ui";
import { Prompt } from "./prompt";
import { Row } from "./row";
import "./gates.css";

/** With `only`, it leaves out how other computers stand, but not their questions. */
export function Gates({ transport, only }: { transport: Transport; only?: string }) {
  const { value, reload } = useLoad(async () => (await transport.call("approve", { action: "status" })).result, []);
  useReload(transport, { screen_only: true }, reload, ({ kind }) => kind === "safety" || kind === "computer");
  const all = value?.computers ?? [];
  // No event tells of the time left, or of the count.
  useEffect(() => {
    const timer = all.length ? setInterval(reload, 1000) : 0;
    return () => clearInterval(timer);
  }, [all.length]);

  const questions = all.flatMap(({ questions }) => questions ?? []);
  const asking = questions.length > 0;
  useTitleAlert("Approval needed", asking);

  const shown = all.filter(({ computer }) => !only || computer === only);
  if (!asking && !shown.length && !value?.bypass) return null;
  return (
    <div class="gates">
      {questions.map((question) => (
        <Prompt key={question.id} {...{ transport, question, reload }} />
      ))}
      {value?.bypass && (
        <Banner tone="danger" icon="alert">
          <div class="grow">
            <h2>Approval is bypassed</h2>
            <p>Agents act without asking, and the failsafe is off, because bypass_approval is set.</p>
          </div>
        </Banner>
      )}
      {shown.length > 0 && (
        <ul class="card gate-rows" aria-label="Approvals">
          {shown.map((standing) => (
            <Row key={standing.computer} {...{ transport, standing, reload }} />
          ))}
        </ul>
      )}
    </div>
  );
}
