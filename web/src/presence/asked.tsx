// What an agent has asked the operator to do.
import type { ComponentChildren } from "preact";
import { Go } from "../shell/router";
import type { Transport } from "../transport";
import { Banner, Button } from "../ui";
import { type Ask, useStatus } from "./api";

export function Asked({ transport, ask, children }: { transport: Transport; ask: Ask; children: ComponentChildren }) {
  const wants = {
    check: "whether you are here",
    enrol: `you to enrol your face as “${ask.name}”`,
    delete: `you to delete the face “${ask.name}”`,
  };
  return (
    <Banner class="banner presence-ask" tone="person" icon="user" role="alert">
      <div class="presence-question">
        <h2>An agent asks {wants[ask.action]}</h2>
        <p class="soft">
          It is <q>{ask.by}</q>. It will learn only {ask.action === "check" ? "present or absent" : "whether you did"}.
        </p>
      </div>
      <div class="row">
        <Button onClick={() => transport.call("face", { action: "decline" })}>Decline</Button>
        {children}
      </div>
    </Banner>
  );
}

/** The same on the owner's other pages, which have no camera. */
export function AskedElsewhere({ transport }: { transport: Transport }) {
  const ask = useStatus(transport).value?.asked;
  return ask ? (
    <Asked transport={transport} ask={ask}>
      <Go class="button primary" href="/?page=presence">
        Go to Presence
      </Go>
    </Asked>
  ) : null;
}
