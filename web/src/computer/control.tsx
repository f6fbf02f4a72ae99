// Who holds the screen, and how it changes hands.
import { useEffect, useState } from "preact/hooks";
import type { ScreenState } from "../api";
import { type Screen, useScreen } from "../screen";
import { Banner, Button, type ButtonProps, Icon, report, useWork } from "../ui";
import { personName } from "./name";

const nudgeMilliseconds = 2500;

function holderName({ holder = "" }: ScreenState): string {
  if (holder === "owner") return "The owner";
  return holder.startsWith("link:") ? "A guest" : holder.replace(/^token:/, "");
}

function TakeButton({ screen, ...rest }: { screen: Screen } & ButtonProps) {
  const take = async () => {
    await screen.act("take", { name: personName() || undefined });
    if (matchMedia("(pointer: fine)").matches) screen.capture();
  };
  return <Button icon="hand" onClick={take} {...rest} />;
}

function HandBack({ screen, label }: { screen: Screen; label: string }) {
  const [note, setNote] = useState("");
  const work = useWork();
  return (
    <form
      class="row hand-back"
      onSubmit={work.submit(() => screen.act("release", { note: note.trim() }).catch(report))}
    >
      <input
        class="input"
        aria-label="Note for the AI"
        placeholder="Note for the AI (optional)"
        maxLength={2000}
        value={note}
        onInput={(event) => setNote(event.currentTarget.value)}
      />
      <Button kind="person" type="submit" icon="check" busy={work.busy}>
        {label}
      </Button>
    </form>
  );
}

export function HandoffBanner({ screen }: { screen: Screen }) {
  useScreen(screen);
  const { state } = screen;
  if (!state?.handoff) return null;
  const other = state.holder && !state.yours;
  const { input } = screen.options;
  return (
    <Banner tone="person" icon="hand" role="alert" aria-label="Hand-off">
      <div class="grow">
        <h2>
          {other ? `${holderName(state)} is helping the AI` : input ? "The AI needs you" : "The AI needs a person"}
        </h2>
        <p class="handoff-note">{state.handoff.note}</p>
        {state.handoff.private && (
          <p class="row faint">
            <Icon name="lock" size={13} /> Private: the AI sees nothing until this is done.
          </p>
        )}
      </div>
      {input && !other && <HandBack screen={screen} label="Done" />}
    </Banner>
  );
}

/** The left part of the dock: the holder, the button that changes that, and what the agent says. */
export function Holder({ screen }: { screen: Screen }) {
  useScreen(screen);
  const [nudged, setNudged] = useState(false);
  const [said, setSaid] = useState<string>();
  useEffect(() => {
    let timer = 0;
    const stops = [
      () => clearTimeout(timer),
      screen.on("say", setSaid),
      screen.on("refused", () => {
        setNudged(true);
        clearTimeout(timer);
        timer = setTimeout(() => setNudged(false), nudgeMilliseconds);
      }),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [screen]);

  const { state } = screen;
  if (!state) return <div class="holder" />;
  // A click on a free screen holds it only for a moment.
  const kept = state.yours && !state.until;
  const waiting = state.handoff && !state.holder;
  const words = {
    free: "The screen is free",
    agent: "The agent has the screen",
    human: state.yours
      ? "You have the screen"
      : waiting
        ? "Waiting for a person"
        : `${holderName(state)} has the screen`,
  };
  const narration = state.state === "human" ? undefined : (said ?? state.said);
  return (
    <div class="holder">
      <p class="holder-name" role="status" data-tone={{ free: "plain", agent: "agent", human: "person" }[state.state]}>
        <span class="dot" />
        <span class="clip">{words[state.state]}</span>
      </p>
      {screen.options.input && !kept && (
        <TakeButton screen={screen} kind={nudged ? "person" : "plain"}>
          {state.yours ? "Keep it" : "Take over"}
        </TakeButton>
      )}
      {kept && !state.handoff && <HandBack screen={screen} label="Hand back" />}
      <p class="narration" aria-live="polite" title={narration}>
        {nudged && !screen.usable ? (
          <span class="clip">Take over to use the mouse and keyboard.</span>
        ) : (
          narration && (
            <>
              <Icon name="say" />
              <span key={narration} class="clip">
                {narration}
              </span>
            </>
          )
        )}
      </p>
    </div>
  );
}
