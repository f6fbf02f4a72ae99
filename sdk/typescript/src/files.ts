import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { CubicleError } from "./errors.js";

/** What an upload takes. A Node.js stream and a web stream are both async iterables. */
export type UploadData = Uint8Array | string | Blob | AsyncIterable<Uint8Array>;

/** What a request carries. */
export interface Body {
  chunks: Uint8Array | AsyncIterable<Uint8Array>;
  size: number;
}

export function bodyOf(data: UploadData, size?: number): Body {
  if (typeof data === "string") return bodyOf(Buffer.from(data));
  if (data instanceof Uint8Array) return { chunks: data, size: data.byteLength };
  if (data instanceof Blob) return bodyOf(data.stream() as unknown as AsyncIterable<Uint8Array>, data.size);
  if (size === undefined) {
    throw new CubicleError({ code: "invalid_argument", message: "a stream's size cannot be told", next: "give size" });
  }
  return { chunks: exactly(data, size), size };
}

/** Holds each chunk back until the next has come, so that the daemon never gets the whole of a stream of another size. */
async function* exactly(data: AsyncIterable<Uint8Array>, size: number): AsyncGenerator<Uint8Array> {
  let seen = 0;
  let held: Uint8Array | undefined;
  try {
    for await (const chunk of data) {
      seen += chunk.byteLength;
      if (seen > size) break;
      if (held) yield held;
      held = Buffer.from(chunk);
    }
  } catch (cause) {
    throw new CubicleError({ code: "failed", message: `the data cannot be read: ${cause}` }, { cause });
  }
  if (seen !== size) {
    const message = `the data is ${seen > size ? "longer" : "shorter"} than its size of ${size} bytes`;
    throw new CubicleError({ code: "invalid_argument", message, next: "upload it once it is whole" });
  }
  if (held) yield held;
}

/** Writes a local file, which takes the place of `path` once it is whole. */
export async function replaceFile(path: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
  const part = join(dirname(path), `.cubicle-${randomUUID()}.part`);
  const file = createWriteStream(part, { flags: "wx" });
  try {
    await pipeline(chunks, file);
    await rename(part, path);
  } finally {
    // The file may still be opening when the first chunk fails.
    if (!file.closed) await new Promise<void>((resolve) => file.once("close", resolve));
    await rm(part, { force: true });
  }
}
