// What a test of the console needs: the real binary, an agent on MCP, and the host's Chromium.
// Bed.Browse, in internal/testbed, runs a program that imports this.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

const patience = 45_000;

export const [binary = "", ...argv] = process.argv.slice(2);
assert(binary, "the first argument is the cubicle binary");

/** Runs `cubicle ARGS...`, which has to succeed. */
export async function cubicle(...args: string[]): Promise<string> {
  const running = promisify(execFile)(binary, args, { maxBuffer: 1 << 28 });
  running.child.stdin?.end();
  return (await running).stdout;
}

/** Calls any verb as the operator, and returns its result. */
export async function verb(name: string, ...args: string[]) {
  return JSON.parse(await cubicle("--json", "do", name, ...args)).result;
}

/** Runs a bash script in a computer. It has to succeed. */
export async function sh(script: string, computer = "default"): Promise<string> {
  return cubicle("exec", "--computer", computer, "--", "bash", "-c", script);
}

const client = new Client({ name: "agent", version: "1" });
let connected: Promise<void> | undefined;

export const agent = {
  /** Calls a tool, which may answer with an error. */
  async try(name: string, args: Record<string, unknown> = {}) {
    const env = process.env as Record<string, string>;
    connected ??= client.connect(new StdioClientTransport({ command: binary, args: ["mcp"], env }));
    await connected;
    const result = CallToolResultSchema.parse(await client.callTool({ name, arguments: args }));
    return {
      text: result.content.map((part) => (part.type === "text" ? part.text : "")).join(""),
      failed: result.isError,
    };
  },
  /** Calls a tool that has to succeed, and returns its text. */
  async call(name: string, args: Record<string, unknown> = {}): Promise<string> {
    const { text, failed } = await agent.try(name, args);
    assert(!failed, `${name} ${JSON.stringify(args)}: ${text}`);
    return text;
  },
};

/** Repeats a check until it stops throwing. */
export async function eventually<Value>(check: () => Value | Promise<Value>): Promise<Value> {
  for (const deadline = Date.now() + patience; ; await sleep(100)) {
    try {
      return await check();
    } catch (thrown) {
      if (Date.now() > deadline) throw thrown;
    }
  }
}

/** Waits until a script in the computer prints exactly this. */
export const printed = (script: string, want: string, computer?: string): Promise<void> =>
  eventually(async () => assert.equal(await sh(script, computer), want));

// It resolves no name, so it reaches nothing but loopback. WebGL is drawn in software.
export const launch = (...flags: string[]) =>
  chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: [
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
      "--enable-unsafe-swiftshader",
      ...flags,
    ],
  });

// CUBICLE_TEST_CAMERA names a JPEG file, which is all that the browser's camera sees.
const camera = process.env.CUBICLE_TEST_CAMERA;
export const browser = await launch(
  ...(camera ? ["--use-fake-device-for-media-stream", `--use-file-for-fake-video-capture=${camera}`] : []),
);

const faults: string[] = [];

/** Opens a URL in a browser profile of its own. An uncaught error, a CSP report or an outside request fails the case. */
export async function visit(url: string, options: BrowserContextOptions = {}, within = browser): Promise<Page> {
  const context = await within.newContext({ viewport: { width: 1360, height: 900 }, ...options });
  context.setDefaultTimeout(patience);
  context.on("weberror", (error) => faults.push(String(error.error().stack)));
  context.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  context.on("request", (request) => {
    const local = /^(data:|blob:|file:|https?:\/\/(127\.0\.0\.1|localhost)[:/])/;
    if (!local.test(request.url())) faults.push(`the page asked for ${request.url()}`);
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

export const phone: BrowserContextOptions = { viewport: { width: 390, height: 780 }, isMobile: true, hasTouch: true };

export function urlIn(text: string): string {
  const url = /https?:\/\/\S+/.exec(text)?.[0];
  assert(url, `there is no link in: ${text}`);
  return url;
}

/** The owner's link, to the list or to one computer. It works once. */
export const ownerLink = async (...computer: string[]): Promise<string> =>
  urlIn(await cubicle("console", "--no-open", ...computer));

export const link = async (mode: "view" | "control" | "work", computer = "default"): Promise<string> =>
  urlIn(await cubicle("console", computer, `--${mode}`));

/** Waits for the flat screen's picture. */
export const live = (page: Page): Promise<void> => page.locator(".flat[data-phase=live] canvas").waitFor();

/** Turns a point of the computer's screen into one of the page. */
export async function onPage(page: Page, x: number, y: number): Promise<[number, number]> {
  return page.locator(".flat canvas").evaluate(
    (canvas: HTMLCanvasElement, point): [number, number] => {
      const box = canvas.getBoundingClientRect();
      return [box.x + (point.x * box.width) / canvas.width, box.y + (point.y * box.height) / canvas.height];
    },
    { x: x + 0.5, y: y + 0.5 },
  );
}

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

/** With the variable PICTURES set to a folder, it keeps a picture there. */
export async function picture(page: Page, name: string): Promise<void> {
  if (!process.env.PICTURES) return;
  await page.screenshot({ path: `${process.env.PICTURES}/${name}.png`, fullPage: true, animations: "disabled" });
}

/** Runs one case, unless the pattern in the variable CASES leaves it out. A failure keeps a picture of each page. */
export async function test(name: string, run: () => Promise<void>): Promise<void> {
  if (!new RegExp(process.env.CASES ?? "", "i").test(name)) return;
  const [began, before] = [Date.now(), browser.contexts()];
  try {
    await run();
    assert.deepEqual(faults, []);
    console.log(`ok   ${name} (${((Date.now() - began) / 1000).toFixed(1)} s)`);
  } catch (thrown) {
    process.exitCode = 1;
    const folder = mkdtempSync(join(tmpdir(), "cubicle-console-"));
    console.log(
      `FAIL ${name}\n${thrown instanceof Error ? thrown.stack : thrown}\nThe pages are pictured in ${folder}.`,
    );
    for (const [i, page] of browser
      .contexts()
      .flatMap((context) => context.pages())
      .entries()) {
      await page.screenshot({ path: join(folder, `${i}.png`), timeout: 5000 }).catch(() => {});
      await page.keyboard.press("Escape").catch(() => {});
    }
    // A dialog or a hold that was left would fail the next case too.
    await cubicle("control", "default", "release").catch(() => {});
  }
  faults.length = 0;
  for (const context of browser.contexts()) if (!before.includes(context)) await context.close();
}

/** A program ends with this. */
export async function finish(): Promise<void> {
  await Promise.all([browser.close(), client.close()]);
}
