// The transport over tool calls, for a host that lets the page connect to nothing.
import type { ReplyOf } from "../api";
import { type Args, type Channel, Failure, fromBase64, type Transport, type UploadOptions } from "../transport";
import { archiveOf, toBase64 } from "./bytes";
import type { Host } from "./host";

interface Piece {
  stream: number;
  data?: string;
  ended?: boolean;
  error?: { code: string; message: string };
}

const uploadBytes = 256 << 10;

class ToolChannel implements Channel {
  binaryType: BinaryType = "arraybuffer";
  readonly protocol = "";
  readyState: number = WebSocket.CONNECTING;
  onopen: Channel["onopen"] = null;
  onmessage: Channel["onmessage"] = null;
  onerror: Channel["onerror"] = null;
  onclose: Channel["onclose"] = null;

  constructor(readonly post: (frame: Args) => Promise<void>) {
    queueMicrotask(() => {
      if (this.readyState !== WebSocket.CONNECTING) return;
      this.readyState = WebSocket.OPEN;
      this.onopen?.(new Event("open"));
    });
  }

  send(data: string | Uint8Array): void {
    void this.post(typeof data === "string" ? JSON.parse(data) : { data: toBase64(data) });
  }

  close(): void {
    if (this.readyState >= WebSocket.CLOSING) return;
    this.readyState = WebSocket.CLOSING;
    void this.post({ close: true });
  }

  end(error?: Piece["error"]): void {
    this.readyState = WebSocket.CLOSED;
    const cause = error ? { code: 4000, reason: `${error.code}: ${error.message}` } : { code: 1000 };
    this.onclose?.(new CloseEvent("close", cause));
  }
}

export class ToolTransport implements Omit<Transport, "download"> {
  private readonly channels = new Map<number, ToolChannel>();
  private count = 0;
  private receiving = false;
  /** One call is under way at a time, which keeps input in order. These frames go with the next. */
  private waiting: Args[] = [];
  private sent = Promise.resolve();

  constructor(
    private readonly host: Host,
    private readonly ticket: string,
    private readonly onSignedOut: () => void,
  ) {}

  call<Verb extends string>(verb: Verb, args: Args = {}): Promise<ReplyOf<Verb>> {
    return this.host.tool("call", { ticket: this.ticket, verb, args });
  }

  stream(verb: string, args: Args = {}): ToolChannel {
    const stream = ++this.count;
    const channel = new ToolChannel((frame) => this.post({ stream, ...frame }));
    this.channels.set(stream, channel);
    void channel.post({ verb, args });
    void this.receive();
    return channel;
  }

  async upload(computer: string, path: string, content: Blob, { progress, signal }: UploadOptions): Promise<void> {
    const [archive, channel] = [archiveOf(content), this.stream("upload", { computer, path, write: true })];
    const ended = new Promise<CloseEvent>((resolve) => {
      channel.onclose = resolve;
    });
    for (let at = 0; at < archive.size && channel.readyState !== WebSocket.CLOSED; at += uploadBytes) {
      if (signal.aborted) {
        channel.close();
        throw Failure.cancelled();
      }
      progress(at / archive.size);
      await channel.post({ data: toBase64(new Uint8Array(await archive.slice(at, at + uploadBytes).arrayBuffer())) });
    }
    await channel.post({ eof: true });
    const failure = Failure.ofClose(await ended);
    if (failure) throw failure;
  }

  private post(frame: Args): Promise<void> {
    if (this.waiting.push(frame) === 1) {
      this.sent = this.sent.then(async () => {
        const frames = this.waiting.splice(0);
        await this.host.tool("send", { ticket: this.ticket, frames }).catch((thrown) => this.broken(thrown));
      });
    }
    return this.sent;
  }

  private async receive(): Promise<void> {
    if (this.receiving) return;
    this.receiving = true;
    while (this.channels.size > 0) {
      try {
        // A host may make one call at a time, and this one waits.
        await this.sent;
        const { pieces } = await this.host.tool<{ pieces: Piece[] }>("receive", { ticket: this.ticket });
        for (const piece of pieces) this.deliver(piece);
      } catch (thrown) {
        this.broken(thrown);
      }
    }
    this.receiving = false;
  }

  private deliver({ stream, data, ended, error }: Piece): void {
    const channel = this.channels.get(stream);
    if (data && channel?.readyState === WebSocket.OPEN) {
      channel.onmessage?.(new MessageEvent("message", { data: fromBase64(data).buffer }));
    }
    if (!ended) return;
    this.channels.delete(stream);
    channel?.end(error);
  }

  // A lost call may have held a part of any stream, so all end, and their users connect again.
  private broken(thrown: unknown): void {
    const failure = Failure.from(thrown);
    for (const [stream, channel] of [...this.channels]) {
      channel.close();
      this.deliver({ stream, ended: true, error: failure });
    }
    if (failure.code === "signed_out") this.onSignedOut();
  }
}
