// The right part of the dock.
import { useState } from "preact/hooks";
import { type Screen, useScreen } from "../screen";
import { named } from "../screen/keysyms";
import { Badge, Button, capital, copy, Popover, report, Segments, toast, useLoad } from "../ui";
import type { ViewProps } from "./view";

const choices = (...values: string[]) => values.map((value) => ({ value, label: capital(value) }));

// A press on a button would take the focus from the keyboard's field, and a phone would put its keyboard away.
const keepFocus = (event: Event) => event.preventDefault();

function Clipboard({ screen }: { screen: Screen }) {
  const { transport, computer } = screen.options;
  // The screen's stream tells only of copies that are made while it is open.
  const held = useLoad(
    async () =>
      screen.phase === "live" ? (await transport.call("clipboard", { computer })).result?.content : undefined,
    [screen.clipboard],
  );
  const [typed, setText] = useState<string>();
  const text = typed ?? held.value ?? screen.clipboard;
  const send = () => {
    screen.setClipboard(text);
    toast("It is on the computer's clipboard.");
  };
  return (
    <div class="stack">
      <label class="field">
        <span>The computer's clipboard</span>
        <textarea class="input" rows={4} value={text} onInput={(event) => setText(event.currentTarget.value)} />
      </label>
      <p class="faint">
        {screen.usable ? "Copying and pasting with the usual keys works too." : "Take over to change it."}
      </p>
      <div class="row spread">
        <Button icon="copy" disabled={!text} onClick={() => copy(text)}>
          Copy
        </Button>
        <Button kind="primary" disabled={!screen.usable} onClick={send}>
          Send to the computer
        </Button>
      </div>
    </div>
  );
}

function Wishes({ screen }: { screen: Screen }) {
  const { pace, care, visible } = screen.state ?? {};
  const wishes = [
    ["pace", pace, choices("fast", "natural", "presentation"), "How quickly the agent moves while someone watches."],
    ["care", care, choices("quick", "balanced", "careful"), "How much you ask it to check its work."],
    ["visible", visible ? "on" : "off", choices("off", "on"), "Asks it to work on the screen, not through commands."],
  ] as const;
  return (
    <div class="stack">
      {wishes.map(([wish, value, options, hint]) => (
        <div key={wish} class="field">
          <span>{capital(wish)}</span>
          <Segments
            label={capital(wish)}
            value={value}
            choices={options}
            onChange={(mode) => screen.act(wish, { mode }).catch(report)}
          />
          <span class="faint">{hint}</span>
        </div>
      ))}
    </div>
  );
}

export function Tools({ screen, can }: ViewProps) {
  useScreen(screen);
  const { state, captured, sound } = screen;
  const record = async () => {
    const { result } = await screen.act("record", { mode: state?.video ? "stop" : "start" });
    if (state?.video) toast(`The video is in the computer, at ${result?.path ?? state.video}.`);
  };
  const fill = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  return (
    <>
      {captured && (
        <p class="faint leave-hint">
          <kbd>Shift</kbd> <kbd>Esc</kbd> leaves the screen
        </p>
      )}
      {can.control && (
        <>
          <Button
            kind="quiet"
            icon="keyboard"
            label="Keyboard"
            aria-pressed={captured}
            onMouseDown={keepFocus}
            onClick={() => (captured ? screen.keyboard.field.blur() : screen.capture())}
          />
          <Popover button={{ icon: "clipboard", label: "Clipboard" }}>
            <Clipboard screen={screen} />
          </Popover>
          <Button
            kind="quiet"
            icon={sound ? "sound" : "mute"}
            label="Sound"
            aria-pressed={sound}
            onClick={() => screen.setSound(!sound)}
          />
          <Popover button={{ icon: "sliders", label: "Pace and care" }}>
            <Wishes screen={screen} />
          </Popover>
        </>
      )}
      {can.manage && (
        <Button
          kind="quiet"
          icon="record"
          label="Record a video"
          aria-pressed={Boolean(state?.video)}
          onClick={record}
        />
      )}
      {document.fullscreenEnabled && (
        <Button kind="quiet" class="wide-only" icon="expand" label="Full screen" onClick={fill} />
      )}
    </>
  );
}

const extraKeys = [
  ["Esc", named.Escape],
  ["Tab", named.Tab],
  ["Ctrl", named.Control],
  ["Alt", named.Alt],
  ["←", named.ArrowLeft],
  ["↑", named.ArrowUp],
  ["↓", named.ArrowDown],
  ["→", named.ArrowRight],
] as const;

/** The keys that a phone's keyboard lacks. Ctrl and Alt stay down for the next key. */
export function ExtraKeys({ screen }: { screen: Screen }) {
  useScreen(screen);
  const { keyboard } = screen;
  if (!screen.captured) return null;
  return (
    <div class="extra-keys">
      {extraKeys.map(([label, keysym]) => {
        const latches = keysym === named.Control || keysym === named.Alt;
        return (
          <Button
            key={label}
            aria-pressed={latches ? keyboard.latched.has(keysym) : undefined}
            onMouseDown={keepFocus}
            onClick={() => (latches ? keyboard.latch(keysym) : keyboard.tap(keysym))}
          >
            {label}
          </Button>
        );
      })}
    </div>
  );
}

/** Everyone who sees the screen is told that it is recorded. */
export function RecordingSigns({ screen }: { screen: Screen }) {
  useScreen(screen);
  const what = [screen.state?.video && "a video", screen.state?.lesson && "a lesson"].filter(Boolean);
  return (
    <div class="recording" role="status">
      {what.length > 0 && (
        <Badge tone="danger">
          <span class="dot" /> Recording {what.join(" and ")}
        </Badge>
      )}
    </div>
  );
}
