// A computer's live screen, apart from how it is shown.
import type { CubicleEvent, Gesture, ScreenState } from "../api";
import { backoff, follow } from "../events";
import type { Failure, Transport } from "../transport";
import { Connection } from "./connection";
import { Keyboard } from "./keyboard";
import { Speaker } from "./sound";
import "./screen.css";

/** `private`: a hand-off hides it. `away`: the daemon answers, and has no screen to give; `failure` says why. */
export type ScreenPhase = "connecting" | "live" | "reconnecting" | "private" | "away";

/** The bits of `buttons` in `pointer`. */
export const Buttons = { left: 1, middle: 2, right: 4, up: 8, down: 16, west: 32, east: 64 } as const;

export interface ScreenEvents {
  /** A public field has changed. */
  change: [];
  /** The agent's input. */
  gesture: [gesture: Gesture];
  say: [text: string];
  /** The computer was started, stopped or changed. */
  computer: [];
  /** This person's input. `code` is as in KeyboardEvent. */
  key: [code: string, down: boolean];
  pointer: [x: number, y: number, buttons: number];
  /** This person clicked or typed while another held the screen. */
  refused: [];
}

export interface ScreenOptions {
  transport: Transport;
  computer: string;
  /** Whether this session may give input. */
  input: boolean;
}

// In CSS pixels: the least that scrolls, and a wheel's notch. A busy browser joins several notches into one event.
const [wheelStep, wheelNotch] = [50, 120];
const maxNotches = 30;
const maxRefusals = 5;

export class Screen {
  phase: ScreenPhase = "connecting";
  failure?: Failure;
  state?: ScreenState;
  /** The picture, at its own size. It is another element after each reconnection, and none while it is hidden. */
  canvas?: HTMLCanvasElement;
  width = 1280;
  height = 800;
  /** The pointer's shape, as a value of the CSS property `cursor`. */
  cursor = "default";
  /** What was last copied in the computer. */
  clipboard = "";
  /** A view puts `keyboard.field` inside an element with tabindex 0, which gets the focus on Shift+Escape. */
  readonly keyboard: Keyboard;

  private readonly listeners = new Map<keyof ScreenEvents, Set<(...args: never) => void>>();
  private readonly unfollow: () => void;
  private connection?: Connection;
  private speaker?: Speaker;
  private timer = 0;
  private failures = 0;
  /** Events may have been missed. */
  private deaf = false;
  private buttons = 0;
  private readonly scrolled = { x: 0, y: 0 };
  /** The newest copy is in the computer alone, since the browser would not take it. A paste must not replace it. */
  private copiedInside = false;

  constructor(readonly options: ScreenOptions) {
    this.keyboard = new Keyboard({
      send: (keysym, down) => {
        if (!down || this.admit()) this.connection?.key(keysym, down);
      },
      onKey: (code, down) => this.emit("key", code, down),
      onPaste: (text) => this.pasted(text),
      onLeave: () => {
        this.copiedInside = false;
      },
      onFocus: () => this.emit("change"),
    });
    this.unfollow = follow(
      options.transport,
      { computer: options.computer, screen_only: true },
      {
        onEvent: (event) => this.heard(event),
        onLost: () => {
          this.deaf = true;
        },
      },
    );
    this.connect();
  }

  /** Listens until the returned function is called. */
  on<Name extends keyof ScreenEvents>(name: Name, listener: (...args: ScreenEvents[Name]) => void): () => void {
    const set = this.listeners.get(name) ?? new Set();
    this.listeners.set(name, set.add(listener));
    return () => void set.delete(listener);
  }

  /** Whether this person's input would reach the computer now. */
  get usable(): boolean {
    const { state } = this;
    const open = !state || state.state === "free" || state.yours || (state.state === "human" && !state.holder);
    return this.options.input && this.phase === "live" && Boolean(open);
  }

  /** Whether keys go to the computer. */
  get captured(): boolean {
    return this.keyboard.field.matches(":focus");
  }

  get sound(): boolean {
    return this.speaker !== undefined;
  }

  /** Sends keys to the computer from now on. On a phone, it raises the keyboard. */
  capture(): void {
    if (this.options.input) this.keyboard.field.focus({ preventScroll: true });
  }

  /** Moves the pointer, in the screen's pixels, with these Buttons down. */
  pointer(x: number, y: number, buttons: number): void {
    const pressed = buttons & ~this.buttons;
    const released = this.buttons & ~buttons;
    this.buttons = buttons;
    if (!(pressed ? this.admit() : this.usable || released)) return;
    const within = (value: number, size: number) => Math.max(0, Math.min(size - 1, Math.floor(value)));
    this.connection?.pointer(within(x, this.width), within(y, this.height), buttons);
    this.emit("pointer", x, y, buttons);
  }

  /** Scrolls at a point, by distances in CSS pixels. */
  wheel(x: number, y: number, deltaX: number, deltaY: number): void {
    const turn = (axis: "x" | "y", delta: number, back: number, forth: number) => {
      this.scrolled[axis] += delta;
      if (Math.abs(this.scrolled[axis]) < wheelStep) return;
      const held = this.buttons;
      const notches = Math.min(Math.round(Math.abs(this.scrolled[axis]) / wheelNotch) || 1, maxNotches);
      for (let i = 0; i < notches; i++) {
        this.pointer(x, y, held | (this.scrolled[axis] < 0 ? back : forth));
        this.pointer(x, y, held);
      }
      this.scrolled[axis] = 0;
    };
    turn("x", deltaX, Buttons.west, Buttons.east);
    turn("y", deltaY, Buttons.up, Buttons.down);
  }

  /** Puts text on the computer's clipboard, for the next paste there. */
  setClipboard(text: string): void {
    if (!this.admit()) return;
    this.copiedInside = true;
    this.clipboard = text;
    this.connection?.clipboard(text);
    this.emit("change");
  }

  /** Call it in answer to a click. */
  setSound(on: boolean): void {
    this.speaker?.close();
    this.speaker = on ? new Speaker() : undefined;
    this.listen();
    this.emit("change");
  }

  /** Calls the verb `console` for this computer, as in `act("take")` or `act("release", { note })`. */
  act(action: string, args: Record<string, unknown> = {}) {
    return this.options.transport.call("console", { action, computer: this.options.computer, ...args });
  }

  close(): void {
    this.keyboard.close();
    this.unfollow();
    clearTimeout(this.timer);
    this.connection?.close();
    this.speaker?.close();
    this.listeners.clear();
  }

  private emit<Name extends keyof ScreenEvents>(name: Name, ...args: ScreenEvents[Name]): void {
    for (const listener of this.listeners.get(name) ?? []) listener(...(args as never));
  }

  private admit(): boolean {
    if (!this.usable && this.options.input && this.phase === "live") this.emit("refused");
    return this.usable;
  }

  private listen(): void {
    const { transport, computer } = this.options;
    if (this.phase === "live") this.speaker?.listen(transport.stream("sound", { computer }));
  }

  private connect(): void {
    clearTimeout(this.timer);
    const { transport, computer, input } = this.options;
    this.connection = new Connection(transport.stream("watch", { computer, input }), {
      onPixels: (canvas) => this.drawn(canvas),
      onCursor: (cursor) => {
        this.cursor = cursor;
        this.emit("change");
      },
      onClipboard: (text) => this.copied(text),
      onClose: (failure) => this.lost(failure),
    });
  }

  private drawn(canvas: HTMLCanvasElement): void {
    const { width, height } = canvas;
    if (canvas !== this.canvas || width !== this.width || height !== this.height) {
      Object.assign(this, { canvas, width, height, phase: "live", failure: undefined, failures: 0 });
      this.listen();
      this.emit("change");
    }
  }

  private lost(failure: Failure | undefined): void {
    this.connection = undefined;
    this.failure = failure;
    this.keyboard.releaseAll();
    // The first loss of a live screen may be a restart, so the last picture stays for one more try.
    if (failure?.code === "human_in_control") this.phase = "private";
    else if (!failure || failure.code === "offline" || this.phase === "live") this.phase = "reconnecting";
    else this.phase = "away";
    if (this.phase !== "reconnecting") this.canvas = undefined;
    // Each refusal goes into the journal, so after a few it waits for an event to say that something has changed.
    if (this.phase === "reconnecting" || this.failures < maxRefusals) {
      this.timer = setTimeout(() => this.connect(), backoff(this.failures++));
    }
    this.emit("change");
  }

  private heard(event: CubicleEvent): void {
    if (event.gesture) this.emit("gesture", event.gesture);
    if (event.kind === "say") this.emit("say", event.text ?? "");
    const changed = event.kind === "computer" || this.deaf;
    // A try of its own changes the count of watchers, which is no reason for another.
    const shown =
      this.phase === "private" &&
      event.screen &&
      (!event.screen.handoff?.private || event.screen.holder !== this.state?.holder);
    this.deaf = false;
    if (changed) this.emit("computer");
    if (event.screen) {
      this.state = event.screen;
      this.emit("change");
    }
    if (changed || shown) this.failures = 0;
    if ((changed || shown) && !this.connection) this.connect();
  }

  // The computer may write to this person's clipboard only while they are at its keyboard.
  private copied(text: string): void {
    this.clipboard = text;
    if (this.captured && this.usable) {
      this.copiedInside = true;
      navigator.clipboard?.writeText(text).then(
        () => {
          this.copiedInside = false;
        },
        () => {},
      );
    }
    this.emit("change");
  }

  private pasted(text: string): void {
    if (!text || this.copiedInside) return;
    this.setClipboard(text);
    this.copiedInside = false;
  }
}
