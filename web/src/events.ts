import { useEffect, useRef } from "preact/hooks";
import type { CubicleEvent } from "./api";
import { type Args, type Channel, Failure, type Transport } from "./transport";

/** How long to wait before another try, after so many that failed. */
export const backoff = (failures: number): number => Math.min(250 * 2 ** failures, 4000);

export interface Follower {
  onEvent(event: CubicleEvent): void;
  /** The stream is open, perhaps again: whatever was fetched before may be stale. */
  onOpen?(): void;
  onLost?(failure: Failure): void;
}

/** Follows the verb `events`, and reconnects, until the returned function is called. */
export function follow(transport: Transport, args: Args, follower: Follower): () => void {
  let channel: Channel;
  let timer = 0;
  let failures = 0;
  const connect = () => {
    const decoder = new TextDecoder();
    let rest = "";
    channel = transport.stream("events", args);
    channel.onopen = () => follower.onOpen?.();
    channel.onmessage = ({ data }) => {
      failures = 0;
      const lines = (rest + decoder.decode(data, { stream: true })).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) if (line) follower.onEvent(JSON.parse(line));
    };
    channel.onclose = (event) => {
      timer = setTimeout(connect, backoff(failures++));
      follower.onLost?.(Failure.ofClose(event) ?? Failure.offline());
    };
  };
  connect();
  return () => {
    clearTimeout(timer);
    channel.onopen = channel.onmessage = channel.onclose = null;
    channel.close();
  };
}

/** Follows events for as long as a component is shown. The follower may change from one render to the next. */
export function useEvents(transport: Transport, args: Args, follower: Follower): void {
  const latest = useRef(follower);
  latest.current = follower;
  useEffect(
    () =>
      follow(transport, args, {
        onEvent: (event) => latest.current.onEvent(event),
        onOpen: () => latest.current.onOpen?.(),
        onLost: (failure) => latest.current.onLost?.(failure),
      }),
    [transport, JSON.stringify(args)],
  );
}
