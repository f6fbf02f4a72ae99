// How the TypeScript SDK streams and cleans up.

import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { createReadStream } from "node:fs";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { Readable } from "node:stream";
import { type Computer, Cubicle } from "@cubicle-computer/sdk";

const { FOLDER = "", CUT_URL } = process.env;
const cubicle = new Cubicle();
const mebibyte = randomBytes(1 << 20);

async function hash(chunks: AsyncIterable<Uint8Array>): Promise<string> {
  const sum = createHash("sha256");
  for await (const chunk of chunks) sum.update(chunk);
  return sum.digest("hex");
}

async function files(pc: Computer): Promise<void> {
  const [large, copy] = [`${FOLDER}/large`, `${FOLDER}/copy`];
  await writeFile(large, Array<Buffer>(256).fill(mebibyte));
  const before = process.resourceUsage().maxRSS;
  await pc.uploadFile("new/folders/large", large);
  await pc.downloadFile("new/folders/large", copy);
  const grownKiB = process.resourceUsage().maxRSS - before;
  assert.ok(grownKiB < 160 << 10, `memory grew by ${grownKiB} KiB`);
  assert.equal(await hash(createReadStream(copy)), await hash(createReadStream(large)));
  await pc.exec({ command: "rm -r new" });

  // A copy that fails leaves what was there.
  await pc.upload("note", new Blob(["old"]));
  for (const size of [undefined, 3, 9]) {
    const data = Readable.from([Buffer.from("new"), Buffer.from("er")]);
    await assert.rejects(pc.upload("note", data, { size }), { code: "invalid_argument" });
  }
  await pc.downloadFile("note", copy);
  await assert.rejects(pc.downloadFile("missing", copy), { code: "not_found" });
  const cut = new Cubicle({ url: CUT_URL, token: "key" }).computer();
  await assert.rejects(cut.downloadFile("note", copy), { code: "outcome_unknown" });
  await assert.rejects(cubicle.computer("absent").uploadFile("large", large), { code: "not_found" });
  assert.deepEqual([await readdir(FOLDER), await readFile(copy, "utf8")], [["copy", "large"], "old"]);
}

async function streams(pc: Computer): Promise<void> {
  const job = await pc.spawn({ command: "echo first; until [ -e go ]; do sleep 0.02; done; echo é; exit 3" });
  let text = "";
  for await (const part of job.output()) {
    text += part.stdout + (part.running ? "" : part.exit_code);
    if (text === "first\n") await pc.upload("go", "");
  }
  assert.equal(text, "first\né\n3");

  let said: Date | undefined;
  for await (const event of pc.events()) {
    if (event.kind === "halt") await pc.say({ text: "hello" });
    said = event.kind === "say" ? event.time : undefined;
    if (said) break;
  }
  assert.ok(said instanceof Date);
}

let name = "";
await assert.rejects(async () => {
  await using pc = await cubicle.launch({ template: "headless" });
  name = pc.name;
  await files(pc);
  await streams(pc);
  {
    await using named = cubicle.computer(name);
    await using fork = await named.fork();
    await using _sleeper = await named.spawn({ command: "sleep 600" });
    assert.equal(String(await fork.download("note")), "old");
  }
  assert.equal((await pc.process({ action: "list" })).result.jobs?.at(-1)?.status, "ended by SIGTERM");
  await pc.episode({ action: "start", name: "last-ts" });
  await pc.readFile({ path: "note" });
  throw new RangeError();
}, RangeError);

const gone = cubicle.computer(name);
await assert.rejects(gone.info(), { code: "not_found" });
const seen = [];
for await (const step of gone.trajectory({ episode: "last-ts" })) seen.push(step.observation ?? step.verb);
assert.deepEqual(seen, ["episode", "old", "computer"]);
await gone.saveTrajectory(`${FOLDER}/last.jsonl`, { episode: "last-ts" });
assert.equal((await readFile(`${FOLDER}/last.jsonl`, "utf8")).split("\n").length, 4);
