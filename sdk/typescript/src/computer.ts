/// <reference lib="esnext.disposable" preserve="true" />

import { open } from "node:fs/promises";
import {
  AnthropicAdapter,
  type AnthropicOptions,
  type AnthropicVersion,
  OpenAIAdapter,
  type OpenAIOptions,
} from "./adapters.js";
import { unlessGone } from "./errors.js";
import { bodyOf, replaceFile, type UploadData } from "./files.js";
import { Job } from "./job.js";
import { type Abortable, expect, gather, type Link } from "./link.js";
import { revive } from "./revive.js";
import { loadTools, type Tools } from "./tools.js";
import type { ComputerInfo, Event, ExecArgs, Image, LookArgs, TrajectoryStep } from "./types.gen.js";
import { ComputerVerbs } from "./verbs.gen.js";

export interface TrajectoryOptions extends Abortable {
  /** Only the episodes of this name. */
  episode?: string | undefined;
  /** False leaves out screenshots and frames. */
  images?: boolean | undefined;
}

/**
 * A handle on one computer. Its verbs go there, unless their arguments name another.
 * `await using` deletes for good what `launch` or `fork` made for it. A computer that was only named stays.
 */
export class Computer extends ComputerVerbs implements AsyncDisposable {
  readonly name: string;
  #made: ComputerInfo | undefined;
  /** A snapshot that was taken only to make this fork. */
  #saved: string | undefined;

  /** Get one from `launch`, `fork` or `Cubicle.computer`. */
  constructor(link: Link, made?: ComputerInfo, saved?: string) {
    super(link);
    this.name = link.computer || "default";
    this.#made = made;
    this.#saved = saved;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    // It may have expired or been destroyed, and another may have its name.
    const present = this.#made && (await this.info().catch(unlessGone));
    if (present && present.created?.getTime() === this.#made?.created?.getTime()) {
      await this.destroy({ purge: this.name !== "default" }).catch(unlessGone);
    }
    if (this.#saved) await this.snapshot({ action: "delete", name: this.#saved }).catch(unlessGone);
    this.#made = undefined;
    this.#saved = undefined;
  }

  /** Describes the computer, without starting it. */
  async info(options?: Abortable): Promise<ComputerInfo> {
    const reply = await this.manage({ action: "status" }, options);
    return expect(reply.result.computers[0], "computer", reply);
  }

  /** Deletes the computer. Its files are kept for the operator's undo, unless it has a time to live or `purge` is set. */
  async destroy(options?: Abortable & { purge?: boolean }): Promise<void> {
    await this.manage({ action: "destroy", purge: options?.purge }, options);
  }

  /** Returns a picture of the screen, or of a part of it. */
  async screenshot(args: Omit<LookArgs, "show"> = {}, options?: Abortable): Promise<Image & { data: Uint8Array }> {
    const reply = await this.look({ ...args, show: "screenshot" }, options);
    const image = expect(reply.image, "screenshot", reply);
    return { ...image, data: expect(image.data, "screenshot", reply) };
  }

  /** Makes a new computer from a snapshot, or else from this one as it is now. */
  async fork(snapshot?: string, options?: Abortable): Promise<Computer> {
    const reply = await this.snapshot({ action: "fork", name: snapshot }, options);
    const made = expect(reply.result.computers?.[0], "fork", reply);
    const saved = snapshot?.trim() ? undefined : reply.result.snapshots?.[0]?.name;
    return new Computer(this.link.to(made.name), made, saved);
  }

  /** Starts a command in the background. It has no time limit unless `timeout_s` is given. */
  async spawn(args: Omit<ExecArgs, "background" | "computer">, options?: Abortable): Promise<Job> {
    const reply = await this.exec({ ...args, background: true }, options);
    return new Job(this, expect(reply.result.job, "job", reply), reply.result);
  }

  /** Returns a handle on a job that a result has named. */
  job(id: string): Job {
    return new Job(this, id);
  }

  /** Writes a file of any size, and makes its folders. A stream needs `size`. */
  async upload(path: string, data: UploadData, options?: Abortable & { size?: number }): Promise<void> {
    await this.link.exchange("PUT", this.#route("files", { path }), bodyOf(data, options?.size), options?.signal);
  }

  /** Streams a local file to `path`, and makes its folders. */
  async uploadFile(path: string, local: string, options?: Abortable): Promise<void> {
    const file = await open(local);
    try {
      const { size } = await file.stat();
      await this.upload(path, file.createReadStream({ autoClose: false }), { ...options, size });
    } finally {
      await file.close();
    }
  }

  /** Reads a file into memory, or a folder as a zip. */
  download(path: string, options?: Abortable): Promise<Uint8Array> {
    return gather(this.downloadStream(path, options));
  }

  /** Yields a file of any size in parts, or a folder as a zip. */
  downloadStream(path: string, options?: Abortable): AsyncGenerator<Uint8Array> {
    return this.link.chunks("GET", this.#route("files", { path }), undefined, options?.signal);
  }

  /** Streams a file, or a folder as a zip, to a local file. That is replaced only once the whole has come. */
  downloadFile(path: string, local: string, options?: Abortable): Promise<void> {
    return replaceFile(local, this.downloadStream(path, options));
  }

  /** Yields what happens on this computer, from the first read on. */
  events(options?: Abortable): AsyncGenerator<Event> {
    return this.link.events(options?.signal);
  }

  /** Yields the calls on this computer, or those of one episode, oldest first. The computer may have been destroyed. */
  async *trajectory(options: TrajectoryOptions = {}): AsyncGenerator<TrajectoryStep> {
    for await (const line of this.link.lines(this.#trajectory(options), options.signal)) {
      yield revive(JSON.parse(line), "TrajectoryStep") as TrajectoryStep;
    }
  }

  /** Writes the trajectory to a local file, as JSON Lines. */
  saveTrajectory(local: string, options: TrajectoryOptions = {}): Promise<void> {
    return replaceFile(local, this.link.chunks("GET", this.#trajectory(options), undefined, options.signal));
  }

  #trajectory({ episode = "", images = true }: TrajectoryOptions): string {
    return this.#route("trajectory", { episode, no_images: String(!images) });
  }

  #route(part: string, query: Record<string, string>): string {
    return `computers/${encodeURIComponent(this.name)}/${part}?${new URLSearchParams(query)}`;
  }

  /** The core tools, pointed at this computer, without the one that manages computers. */
  tools(): Promise<Tools> {
    return loadTools(this.link);
  }

  /** Returns an adapter for Claude's computer tool. */
  anthropic<V extends AnthropicVersion = "computer_toolset_20260801">(
    options: AnthropicOptions<V> = {},
  ): AnthropicAdapter<V> {
    return new AnthropicAdapter(this.link, options);
  }

  /** Returns an adapter for the computer tool of OpenAI's Responses API. */
  openai(options: OpenAIOptions = {}): OpenAIAdapter {
    return new OpenAIAdapter(this.link, options);
  }
}
