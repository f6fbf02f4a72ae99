import { Computer } from "./computer.js";
import { type Abortable, type CallOptions, type Config, expect, Link } from "./link.js";
import { loadTools, type Tools } from "./tools.js";
import type { ComputerArgs, ComputerInfo, Event } from "./types.gen.js";
import { Verbs } from "./verbs.gen.js";

/** A daemon. Each verb that does not stream is a method, and `manage` is the verb `computer`. */
export class Cubicle extends Verbs {
  /** Checks the configuration. It sends nothing. */
  constructor(config: Config = {}) {
    super(new Link(config));
  }

  /** Returns a handle on a computer, without a call. "default" is made on first use. */
  computer(name = "default"): Computer {
    return new Computer(this.link.to(name));
  }

  /** Makes a computer, and returns once it is ready. Without `computer`, the daemon picks a name. */
  async launch(args: Omit<ComputerArgs, "action"> = {}, options?: CallOptions): Promise<Computer> {
    const reply = await this.manage({ ...args, action: "launch" }, options);
    const made = expect(reply.result.computers[0], "computer", reply);
    return new Computer(this.link.to(made.name), made);
  }

  /** Lists those that the token reaches. */
  async computers(options?: CallOptions): Promise<ComputerInfo[]> {
    return (await this.manage({ action: "list" }, options)).result.computers;
  }

  /** Yields what happens on the computers that the token reaches, from the first read on. */
  events(options?: Abortable): AsyncGenerator<Event> {
    return this.link.events(options?.signal);
  }

  /** The core tools, for a model that may launch computers and choose among them. */
  tools(): Promise<Tools> {
    return loadTools(this.link);
  }
}
