/// <reference lib="esnext.disposable" preserve="true" />

import { unlessGone } from "./errors.js";
import { type Abortable, expect } from "./link.js";
import type { Output, ProcessArgs, Reply, WaitResult } from "./types.gen.js";
import type { ComputerVerbs } from "./verbs.gen.js";

/** The longest time-out that the daemon takes. */
const forever = 365 * 24 * 3600;

/**
 * Work that outlasts its call: a command, a run of steps or of a skill, or a computer's preparation.
 * `await using` kills it.
 */
export class Job implements AsyncDisposable {
  readonly id: string;
  readonly #on: ComputerVerbs;
  /** What came with the reply to `spawn`, until `output` has yielded it. */
  #first: Output | undefined;

  constructor(on: ComputerVerbs, id: string, first?: Output) {
    this.#on = on;
    this.id = id;
    this.#first = first;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.kill().catch(unlessGone);
  }

  /**
   * Returns when the job ends, or when a skill's run needs someone. A command's exit code and unread output are in
   * `result.job`. After a time-out or an abort, the job goes on.
   */
  wait({ timeout_s = forever, signal }: Abortable & { timeout_s?: number } = {}): Promise<Reply<WaitResult>> {
    return this.#on.wait({ until: "job", job: this.id, timeout_s }, { signal });
  }

  /** Yields a command's output as it is printed. The last part is the only one not running, and has the exit code. */
  async *output(options?: Abortable): AsyncGenerator<Output> {
    for (;;) {
      const part = this.#first ?? (await this.#process({ action: "read", follow: true }, options));
      this.#first = undefined;
      if (part.stdout || part.stderr || !part.running) yield part;
      if (!part.running) return;
    }
  }

  /** Returns how a command stands, and what it has printed since it was last read. */
  read(): Promise<Output> {
    return this.#process({ action: "read" });
  }

  /** Sends text to a command's input, and then reads. */
  write(text: string): Promise<Output> {
    return this.#process({ action: "write", text });
  }

  /** Ends a command with its children, or a run. An autostart job ends for good. */
  kill(): Promise<Output> {
    return this.#process({ action: "kill" });
  }

  async #process(args: ProcessArgs, options?: Abortable): Promise<Output> {
    const reply = await this.#on.process({ ...args, job: this.id }, options);
    return expect(reply.result.output, "word of the job", reply);
  }
}
