import http from "node:http";
import https from "node:https";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { CubicleError, DryRunError, StepsError } from "./errors.js";
import { type Body, bodyOf } from "./files.js";
import { revive } from "./revive.js";
import type { Event, Failure, Reply, StepsResult } from "./types.gen.js";

/** Where a daemon is. */
export interface Config {
  /** What `cubicle serve --status` prints. Default: CUBICLE_URL. */
  url?: string | undefined;
  /** A key from `cubicle token create`. Default: CUBICLE_TOKEN. */
  token?: string | undefined;
}

export interface CallOptions {
  /** Gives up the call, which cancels it in the daemon. */
  signal?: AbortSignal | undefined;
  /** After this long, work goes on as a job, which the result names. Default: wait for its end. */
  patience_s?: number | undefined;
}

export type Abortable = Pick<CallOptions, "signal">;

/** The way to a daemon, and perhaps to one of its computers. */
export class Link {
  readonly computer: string | undefined;
  readonly #origin: string;
  readonly #token: string;

  constructor(config: Config, computer?: string) {
    const url = (config.url || process.env.CUBICLE_URL || "").trim();
    const token = (config.token || process.env.CUBICLE_TOKEN || "").trim();
    if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
      throw new CubicleError({
        code: "invalid_argument",
        message: "the daemon's URL is missing, or does not start with http:// or https://",
        next: "set CUBICLE_URL to the address that `cubicle serve --status` prints",
      });
    }
    if (!/^[!-~]+$/.test(token)) {
      throw new CubicleError({
        code: "invalid_argument",
        message: "the token is missing, or is not one word",
        next: "set CUBICLE_TOKEN to the key that `cubicle token create NAME` prints",
      });
    }
    this.#origin = new URL(url).origin;
    this.#token = token;
    this.computer = computer;
  }

  to(computer: string): Link {
    return new Link({ url: this.#origin, token: this.#token }, computer);
  }

  /** Fills in the computer, unless the arguments name one. */
  aim(args: object & { computer?: string | undefined }): object {
    return { ...args, computer: args.computer || this.computer };
  }

  /** Returns an answer that has begun. It avoids fetch, which gives up on a call after 300 s. */
  async #request(method: string, path: string, body?: Body, signal?: AbortSignal): Promise<http.IncomingMessage> {
    const url = `${this.#origin}/api/v1/${path}`;
    const secure = url.startsWith("https:");
    const headers = {
      authorization: `Bearer ${this.#token}`,
      ...(method === "POST" && { "content-type": "application/json" }),
      ...(body && { "content-length": body.size }),
    };
    let connected = false;
    try {
      return await new Promise<http.IncomingMessage>((resolve, reject) => {
        const request = (secure ? https : http).request(url, { method, headers, signal }, resolve);
        request.on("error", reject).on("socket", (socket) => {
          connected = request.reusedSocket;
          if (connected) return;
          socket.once(secure ? "secureConnect" : "connect", () => {
            connected = true;
          });
        });
        if (!body || body.chunks instanceof Uint8Array) request.end(body?.chunks);
        else pipeline(Readable.from(body.chunks, { objectMode: false }).on("error", reject), request).catch(reject);
      });
    } catch (cause) {
      signal?.throwIfAborted();
      if (cause instanceof CubicleError) throw cause;
      if (connected) throw broken(cause);
      const message = `the daemon at ${this.#origin} does not answer: ${cause}`;
      const next = "check CUBICLE_URL against `cubicle serve --status`";
      throw new CubicleError({ code: "unavailable", message, next }, { cause });
    }
  }

  /** Yields the body of an answer that is no failure, as it comes. Leaving the loop cancels the call. */
  async *chunks(method: string, path: string, body?: Body, signal?: AbortSignal): AsyncGenerator<Uint8Array> {
    const response = await this.#request(method, path, body, signal);
    const status = response.statusCode ?? 0;
    let answer: Uint8Array;
    try {
      if (status === 200) return yield* response;
      answer = await gather(response);
    } catch (cause) {
      signal?.throwIfAborted();
      throw broken(cause);
    }
    throw new CubicleError(
      failureIn(answer) ?? {
        code: status >= 500 ? "outcome_unknown" : "failed", // A proxy may have passed the call on.
        message: `${this.#origin} answered with the status ${status}, and not as Cubicle does`,
        next: "check CUBICLE_URL, the daemon's release, and any proxy before it",
      },
    );
  }

  async *lines(path: string, signal?: AbortSignal): AsyncGenerator<string> {
    const decoder = new TextDecoder();
    let begun = "";
    for await (const chunk of this.chunks("GET", path, undefined, signal)) {
      const ends = decoder.decode(chunk, { stream: true }).split("\n");
      const rest = ends.pop();
      for (const end of ends) {
        yield begun + end;
        begun = "";
      }
      begun += rest;
    }
    if (begun) throw broken("its last line is cut off");
  }

  async *events(signal?: AbortSignal): AsyncGenerator<Event> {
    let failed = false;
    for await (const line of this.lines(`events?computer=${encodeURIComponent(this.computer ?? "")}`, signal)) {
      failed ||= line === "event: failure";
      if (!line.startsWith("data:")) continue;
      const fields = JSON.parse(line.slice("data:".length));
      if (failed) throw new CubicleError(fields);
      yield revive(fields, "Event") as Event;
    }
  }

  /** Returns an answer's JSON, unless that tells of a dry run. */
  async exchange<T>(method: string, path: string, body?: Body, signal?: AbortSignal): Promise<T> {
    const bytes = await gather(this.chunks(method, path, body, signal));
    let answer: T & { dry_run?: boolean };
    try {
      answer = parse(bytes);
    } catch (cause) {
      throw broken(cause);
    }
    if (answer.dry_run) throw new DryRunError();
    return answer;
  }

  post<T>(path: string, args: unknown, signal?: AbortSignal): Promise<T> {
    return this.exchange("POST", path, bodyOf(JSON.stringify(args)), signal);
  }

  async verb<Result>(name: string, type: string, args: object, options: CallOptions = {}): Promise<Reply<Result>> {
    const query = options.patience_s === undefined ? "" : `?patience_s=${options.patience_s}`;
    const reply = await this.post<Reply<Result>>(`verbs/${name}${query}`, args, options.signal);
    revive(reply, "BaseReply");
    const result = revive(reply.result, type) as StepsResult & { run?: StepsResult };
    const run = { StepsResult: result, WaitResult: result.run }[type];
    if (run?.dry_run) throw new DryRunError();
    if (run?.stop_reason) throw new StepsError(run);
    return reply;
  }
}

export async function gather(chunks: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const all: Uint8Array[] = [];
  for await (const chunk of chunks) all.push(chunk);
  return Buffer.concat(all);
}

function parse<T>(bytes: Uint8Array): T {
  return JSON.parse(new TextDecoder().decode(bytes));
}

function failureIn(bytes: Uint8Array): Failure | undefined {
  try {
    const failure = parse<Failure>(bytes);
    return typeof failure.code === "string" ? failure : undefined;
  } catch {
    return undefined;
  }
}

function broken(cause: unknown): CubicleError {
  const message = `no whole answer came from the daemon: ${cause}`;
  const next = "check the computer's state before you repeat the call";
  return new CubicleError({ code: "outcome_unknown", message, next }, { cause });
}

/** Returns a part of a reply that the daemon always sends for such a call. */
export function expect<T>(part: T | undefined, what: string, reply: { text: string }): T {
  if (part === undefined) throw new CubicleError({ code: "failed", message: `there is no ${what}: ${reply.text}` });
  return part;
}
