// The daemon's events. All who follow them over one transport share one stream.
import { useEffect, useRef } from "preact/hooks";
import type { CubicleEvent } from "./api";
import { type Channel, Failure, type Transport } from "./transport";

/** How long to wait before another try, after so many that failed. */
export const backoff = (failures: number): number => Math.min(250 * 2 ** failures, 4000);

/** The arguments of the verb `events`. */
export type Interest = { computer?: string; screen_only?: boolean; work?: boolean };

export interface Follower {
  onEvent(event: CubicleEvent): void;
  /** The stream is open, perhaps again: whatever was fetched before may be stale. */
  onOpen?(): void;
  onLost?(failure: Failure): void;
}

const workVerbs = ["exec", "write_file", "edit_file", "upload"];

/** Whether a stream of its own would have brought the event. */
function wants({ computer, screen_only, work }: Interest, event: CubicleEvent): boolean {
  if (event.kind === "halt") return true;
  if (computer && event.computer !== computer) return false;
  if (event.entry) return !screen_only || Boolean(work && workVerbs.includes(event.entry.verb));
  return !screen_only || event.kind !== "skill";
}

/** The least that brings what both want. A guest's link may ask for no more than that. */
function widen(a: Interest, b: Interest): Interest {
  const screen_only = Boolean(a.screen_only && b.screen_only);
  const computer = a.computer === b.computer ? a.computer : undefined;
  return { computer, screen_only, work: screen_only && Boolean(a.work || b.work) };
}

class Stream {
  private readonly followers = new Map<Follower, Interest>();
  /** The latest state of the stop switch and of each screen, with which a stream of its own would start. */
  private readonly states = new Map<string, CubicleEvent>();
  private interest?: Interest;
  private channel?: Channel;
  private open = false;
  private timer = 0;
  private failures = 0;

  constructor(private readonly transport: Transport) {}

  add(follower: Follower, interest: Interest): void {
    this.followers.set(follower, interest);
    const wider = widen(this.interest ?? interest, interest);
    if (JSON.stringify(wider) !== JSON.stringify(this.interest)) {
      this.close();
      this.interest = wider;
      this.timer = setTimeout(() => this.connect()); // The rest of the page joins first.
    } else if (this.open) {
      // Its owner may still be in its constructor.
      queueMicrotask(() => {
        if (!this.followers.has(follower)) return;
        follower.onOpen?.();
        for (const event of this.states.values()) if (wants(interest, event)) follower.onEvent(event);
      });
    }
  }

  remove(follower: Follower): void {
    this.followers.delete(follower);
    if (this.followers.size > 0) return;
    this.close();
    this.interest = undefined;
  }

  private close(): void {
    clearTimeout(this.timer);
    this.open = false;
    if (!this.channel) return;
    this.channel.onopen = this.channel.onmessage = this.channel.onclose = null;
    this.channel.close();
    this.channel = undefined;
  }

  private connect(): void {
    const decoder = new TextDecoder();
    let rest = "";
    this.states.clear();
    this.channel = this.transport.stream("events", this.interest);
    this.channel.onopen = () => {
      this.open = true;
      for (const follower of [...this.followers.keys()]) follower.onOpen?.();
    };
    this.channel.onmessage = ({ data }) => {
      this.failures = 0;
      const lines = (rest + decoder.decode(data, { stream: true })).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) if (line) this.deliver(JSON.parse(line));
    };
    this.channel.onclose = (event) => {
      this.open = false;
      this.timer = setTimeout(() => this.connect(), backoff(this.failures++));
      const failure = Failure.ofClose(event) ?? Failure.offline();
      for (const follower of [...this.followers.keys()]) follower.onLost?.(failure);
    };
  }

  private deliver(event: CubicleEvent): void {
    if (event.kind === "halt" || event.screen) this.states.set(event.computer ?? "", event);
    for (const [follower, interest] of [...this.followers]) if (wants(interest, event)) follower.onEvent(event);
  }
}

const streams = new WeakMap<Transport, Stream>();

/** Follows the verb `events`, and reconnects, until the returned function is called. */
export function follow(transport: Transport, interest: Interest, follower: Follower): () => void {
  const stream = streams.get(transport) ?? new Stream(transport);
  streams.set(transport, stream);
  stream.add(follower, interest);
  return () => stream.remove(follower);
}

/** Follows events for as long as a component is shown. The follower may change from one render to the next. */
export function useEvents(transport: Transport, interest: Interest, follower: Follower): void {
  const latest = useRef(follower);
  latest.current = follower;
  useEffect(
    () =>
      follow(transport, interest, {
        onEvent: (event) => latest.current.onEvent(event),
        onOpen: () => latest.current.onOpen?.(),
        onLost: (failure) => latest.current.onLost?.(failure),
      }),
    [transport, JSON.stringify(interest)],
  );
}

const gatherMilliseconds = 150;

/** Fetches something again after each event that outdates it, and after a gap in the stream. One fetch waits for the one before. */
export function useReload(
  transport: Transport,
  interest: Interest,
  reload: () => Promise<unknown>,
  outdates: (event: CubicleEvent) => unknown,
): void {
  const state = useRef({ reload, busy: false, stale: false }).current;
  state.reload = reload;
  useEffect(
    () => () => {
      state.stale = false;
    },
    [],
  );
  const refresh = async () => {
    state.stale = true;
    if (state.busy) return;
    state.busy = true;
    while (state.stale) {
      state.stale = false;
      await state.reload();
      await new Promise((resolve) => setTimeout(resolve, gatherMilliseconds));
    }
    state.busy = false;
  };
  useEvents(transport, interest, { onOpen: refresh, onEvent: (event) => outdates(event) && refresh() });
}
