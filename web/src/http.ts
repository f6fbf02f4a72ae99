// The transport over the daemon's HTTP API.
import type { ReplyOf, Session } from "./api";
import { type Args, type Channel, Failure, save, type Transport, type UploadOptions } from "./transport";

export interface HttpOptions {
  /** Where the daemon is. Default: where the page came from. */
  origin?: string;
  /** The session that is meant, of those that this browser has cookies for. */
  as?: string;
  /** A link's key, for a page that has no cookies. */
  key?: string;
  onSignedOut?: () => void;
}

export class HttpTransport implements Transport {
  constructor(private readonly options: HttpOptions = {}) {}

  async call<Verb extends string>(verb: Verb, args: Args = {}): Promise<ReplyOf<Verb>> {
    return (await this.request("POST", this.url(`verbs/${verb}`), args)).json();
  }

  stream(verb: string, args: Args = {}): Channel {
    const url = this.url(`streams/${verb}`, { args: JSON.stringify(args) }).replace(/^http/, "ws");
    const socket = new WebSocket(url, this.options.key ? ["cubicle", `key.${this.options.key}`] : []);
    socket.binaryType = "arraybuffer";
    // A browser does not say why a socket was refused, so the session is asked after.
    socket.addEventListener("close", (event) => {
      const suspect = ["offline", "permission_denied"].includes(Failure.ofClose(event)?.code ?? "");
      if (suspect && this.options.onSignedOut) this.session().catch(() => {});
    });
    return socket;
  }

  // Only XMLHttpRequest tells how much has been sent.
  upload(computer: string, path: string, content: Blob, { progress, signal }: UploadOptions): Promise<void> {
    return new Promise((resolve, reject) => {
      const request = new XMLHttpRequest();
      request.open("PUT", this.fileURL(computer, path));
      for (const [name, value] of Object.entries(this.headers("application/octet-stream"))) {
        request.setRequestHeader(name, value);
      }
      request.upload.onprogress = (event) => progress(event.loaded / (event.total || 1));
      request.onerror = () => reject(Failure.offline());
      request.onabort = () => reject(Failure.cancelled());
      signal.addEventListener("abort", () => request.abort());
      request.onload = () => {
        if (request.status >= 300) reject(this.failure(request.status, request.response));
        else if (JSON.parse(request.response).dry_run) reject(Failure.dryRun());
        else resolve();
      };
      request.send(content);
    });
  }

  async download(computer: string, path: string): Promise<void> {
    const url = this.fileURL(computer, path);
    // A browser does not say why a download of its own has failed, so the first bytes are fetched here.
    const response = await this.request("GET", url);
    if (this.options.key) return save(await response.blob(), path.split("/").at(-1) ?? "");
    await response.body?.cancel();
    save(url, "");
  }

  /** Asks who is signed in; or, given a key, signs in with it. */
  async session(key?: string): Promise<Session> {
    return (await this.request(key ? "POST" : "GET", this.url("session"), key ? { key } : undefined)).json();
  }

  async signOut(): Promise<void> {
    await this.request("DELETE", this.url("session"));
  }

  private url(path: string, query: Record<string, string> = {}): string {
    const url = new URL(`/api/v1/${path}`, this.options.origin ?? location.origin);
    url.search = String(new URLSearchParams(this.options.as ? { ...query, as: this.options.as } : query));
    return url.href;
  }

  private fileURL(computer: string, path: string): string {
    return this.url(`computers/${encodeURIComponent(computer)}/files`, { path });
  }

  private headers(type: string): Record<string, string> {
    return { "Content-Type": type, ...(this.options.key && { Authorization: `Bearer ${this.options.key}` }) };
  }

  private async request(method: string, url: string, body?: Args): Promise<Response> {
    const init = { method, headers: this.headers("application/json"), body: body && JSON.stringify(body) };
    const response = await fetch(url, init).catch(() => Promise.reject(Failure.offline()));
    if (!response.ok) throw this.failure(response.status, await response.text());
    return response;
  }

  private failure(status: number, body: string): Failure {
    if (status === 401) this.options.onSignedOut?.();
    try {
      const { code, message, next } = JSON.parse(body);
      return new Failure(status === 401 ? "signed_out" : code, message, next);
    } catch {
      // A proxy answers like this for a daemon that is away.
      return Failure.offline();
    }
  }
}
