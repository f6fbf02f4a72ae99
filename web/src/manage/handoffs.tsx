// The hand-offs that wait on computers other than the one that is shown.
import { useState } from "preact/hooks";
import type { ScreenState } from "../api";
import { useEvents } from "../events";
import { go } from "../shell/router";
import type { Transport } from "../transport";
import { Banner, Button, useTitleAlert } from "../ui";

export function HandoffsElsewhere({ transport, shown }: { transport: Transport; shown?: string }) {
  const [screens, setScreens] = useState<Record<string, ScreenState>>({});
  useEvents(
    transport,
    { screen_only: true },
    {
      onOpen: () => setScreens({}),
      onEvent: ({ computer, screen }) =>
        screen && computer && setScreens((known) => ({ ...known, [computer]: screen })),
    },
  );
  const waiting = Object.entries(screens).filter(([name, { handoff, holder }]) => name !== shown && handoff && !holder);
  useTitleAlert("The AI needs you", waiting.length > 0);
  return (
    <>
      {waiting.map(([name, { handoff }]) => (
        <Banner key={name} tone="person" icon="hand" role="alert" aria-label={`Hand-off on ${name}`}>
          <div class="grow">
            <h2>The AI needs you on {name}</h2>
            <p class="clip">{handoff?.note}</p>
          </div>
          <Button kind="person" onClick={() => go(`/c/${name}`)}>
            Open its screen
          </Button>
        </Banner>
      ))}
    </>
  );
}
