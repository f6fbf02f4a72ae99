// The one way by which views reach the daemon.
import type { ReplyOf } from "./api";

export type Args = Record<string, unknown>;

/** A call with streams, in the shape of a WebSocket. noVNC wants each member on the object or its own class. */
export interface Channel {
  binaryType: BinaryType;
  readonly protocol: string;
  readonly readyState: number;
  onopen: ((event: Event) => void) | null;
  onmessage: ((event: MessageEvent) => void) | null;
  onerror: ((event: Event) => void) | null;
  /** The code is 1000, or 4000 with the reason `CODE: message`. */
  onclose: ((event: CloseEvent) => void) | null;
  /** Bytes are the call's input. A string is `{"resize":{"rows":R,"cols":C}}` or `{"eof":true}`. */
  send(data: string | Uint8Array<ArrayBuffer>): void;
  close(): void;
}

export interface UploadOptions {
  /** It hears a share from 0 to 1. */
  progress(done: number): void;
  signal: AbortSignal;
}

export interface Transport {
  /** Rejects with a Failure. */
  call<Verb extends string>(verb: Verb, args?: Args): Promise<ReplyOf<Verb>>;
  stream(verb: string, args?: Args): Channel;
  /** Writes one file, whole or not at all. */
  upload(computer: string, path: string, content: Blob, options: UploadOptions): Promise<void>;
  /** Has the browser save a file, or a folder as an archive. */
  download(computer: string, path: string): Promise<void>;
}

/** An error of package action; or `offline`, when the daemon does not answer; or `signed_out`. */
export class Failure extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly next = "",
  ) {
    super(message);
  }

  static from(thrown: unknown): Failure {
    if (thrown instanceof Failure) return thrown;
    return new Failure("failed", thrown instanceof Error ? thrown.message : String(thrown));
  }

  static offline(): Failure {
    return new Failure("offline", "Cubicle does not answer", "check that its daemon runs, and your connection");
  }

  static cancelled(): Failure {
    return new Failure("cancelled", "you cancelled it");
  }

  static dryRun(): Failure {
    return new Failure("dry_run", "nothing was done, because dry run is on");
  }

  /** Says why a channel closed, or nothing if its call succeeded. */
  static ofClose({ code, reason }: { code: number; reason: string }): Failure | undefined {
    if (code === 1000) return undefined;
    const [, name, message] = /^(\w+): (.*)/s.exec(reason) ?? [];
    return name && message ? new Failure(name, message) : Failure.offline();
  }
}

/** Gathers all that a call with streams sends. */
export function collect(transport: Transport, verb: string, args: Args, type: string): Promise<Blob> {
  return new Promise((resolve, reject) => {
    const parts: ArrayBuffer[] = [];
    const channel = transport.stream(verb, args);
    channel.onmessage = (event) => parts.push(event.data);
    channel.onclose = (event) => {
      const failure = Failure.ofClose(event);
      if (failure) reject(failure);
      else resolve(new Blob(parts, { type }));
    };
  });
}

/** Has the browser save what is at a URL, or a blob. */
export function save(source: string | Blob, name: string): void {
  const href = typeof source === "string" ? source : URL.createObjectURL(source);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  if (href !== source) setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Bytes come in base64 wherever JSON carries them. */
export const fromBase64 = (text: string) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
