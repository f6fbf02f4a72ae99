// Playwright and Puppeteer at a computer's browser, which is signed in to e2e/testdata/shop. TestScripts runs it.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

const site = "http://localhost:8000";
const invoice = "total;42\n".repeat(50_000);
const address = process.env.CUBICLE_CDP_URL ?? "";
const folder = mkdtempSync(join(tmpdir(), "cubicle-scripts-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

const cubicle = async (...args: string[]) => (await promisify(execFile)(process.argv[2] ?? "", args)).stdout;
const tool = (...args: string[]) => cubicle("do", ...args);
const currentTab = async () => /^.*\(current\)$/m.exec(await tool("browser", "action=tabs"))?.[0] ?? "";

async function withPlaywright() {
  await tool("browser", "action=new_tab", `url=${site}/help`);
  await tool("browser", "action=select_tab", "tab=t1");
  const browser = await chromium.connectOverCDP(address);
  const [context] = browser.contexts();
  const page = context?.pages().find((p) => p.url().endsWith("/account"));
  assert(context && page);
  assert.equal(context.pages().length, 2);

  // Playwright tells both pages that they are visible. The tools keep to the one that is.
  assert.match(await currentTab(), /^t1 /);
  await page.getByRole("button", { name: "Count" }).click();
  assert.match(await tool("click", "name=Clicked 1"), /Clicked 2/);
  await page.getByRole("button", { name: "Clicked 2" }).click();
  assert.equal(await page.evaluate("clicks"), 3);
  await tool("key", "keys=ctrl+Tab");
  assert.match(await currentTab(), /^t2 /);
  await tool("browser", "action=close_tab");

  const large = "é".repeat(1 << 20);
  assert((await page.evaluate((text) => text, large)) === large);

  const [popup] = await Promise.all([page.waitForEvent("popup"), page.getByText("Help").click()]);
  await popup.getByRole("heading", { name: "Help" }).waitFor();
  assert.match(await currentTab(), /Help/);
  await popup.close();

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Invoice").click()]);
  await download.saveAs(join(folder, download.suggestedFilename()));
  assert.equal(readFileSync(join(folder, "invoice.csv"), "utf8"), invoice);
  assert.match(await tool("wait", "until=download"), /\/workspace\/invoice\.csv/);

  const har = join(folder, "traffic.har");
  const fresh = await browser.newContext({ recordHar: { path: har } });
  const other = await fresh.newPage();
  await other.goto(`${site}/account`);
  assert.equal(await other.getByRole("heading").textContent(), "Hello, stranger");
  await other.getByRole("button", { name: "Orders" }).click();
  await other.getByText("3 orders").waitFor();
  const [second] = await Promise.all([other.waitForEvent("download"), other.getByText("Invoice").click()]);
  assert.equal(readFileSync(await second.path(), "utf8"), invoice);
  await fresh.close();
  const entries: { request: { url: string }; response: { content: { text?: string } } }[] = JSON.parse(
    readFileSync(har, "utf8"),
  ).log.entries;
  assert.match(entries.find((e) => e.request.url.includes("/api/"))?.response.content.text ?? "", /"count": 3/);

  // What Cubicle exports, Playwright reads, and the other way round.
  const exported = join(folder, "exported.json");
  await cubicle("signin", "export", exported);
  assert.equal(statSync(exported).mode & 0o777, 0o600);
  const loaded = await browser.newContext({ storageState: exported });
  assert.deepEqual(await loaded.storageState(), JSON.parse(readFileSync(exported, "utf8")));
  const reader = await loaded.newPage();
  await reader.goto(`${site}/help`);
  assert.equal(await reader.evaluate("localStorage.theme"), "dunkel ☕");
  await reader.evaluate("localStorage.cart = 'two\\nlines'");
  await reader.goto(`${site}/account`);
  assert.equal(await reader.getByRole("heading").textContent(), "Hello, ada");
  await loaded.addCookies([
    { name: "wide", value: "1", domain: ".shop.test", path: "/a", expires: Math.floor(Date.now() / 1000) + 9999 },
    { name: "__Host-part", value: "2", url: "https://pay.test/", sameSite: "None", partitionKey: "https://shop.test" },
  ]);
  const written = await loaded.storageState();
  await loaded.close();

  await context.clearCookies();
  await page.evaluate("localStorage.clear()");
  const saved = join(folder, "saved.json");
  writeFileSync(saved, `\uFEFF${JSON.stringify(written, null, 2).replaceAll("\n", "\r\n")}`);
  await cubicle("signin", "import", saved);
  await page.reload();
  assert.equal(await page.getByRole("heading").textContent(), "Hello, ada");
  assert.equal(await page.evaluate("localStorage.cart"), "two\nlines");
  const byName = (a: { name: string }, b: { name: string }) => a.name.localeCompare(b.name);
  assert.deepEqual((await context.cookies()).sort(byName), written.cookies.sort(byName));
  await browser.close();
}

async function withPuppeteer() {
  const downloadBehavior = { policy: "allow", downloadPath: "/workspace/puppeteer" } as const;
  const browser = await puppeteer.connect({ browserWSEndpoint: address, defaultViewport: null });
  const [page, ...others] = await browser.pages();
  assert(page);
  assert.equal(others.length, 0);
  await page.locator("button").click();
  assert.match(await tool("click", "name=Clicked 1"), /Clicked 2/);
  assert.equal(await page.evaluate("clicks"), 2);

  const fresh = await browser.createBrowserContext({ downloadBehavior });
  const other = await fresh.newPage();
  const response = await other.goto(`${site}/account`);
  assert.match((await response?.text()) ?? "", /Hello, stranger/);
  await other.locator("a").click();
  await tool("wait", "until=file", "value=/workspace/puppeteer/invoice.csv");
  assert.equal(await cubicle("exec", "--", "cat", "puppeteer/invoice.csv"), invoice);
  await browser.close();
}

/** Leaves all that a script can, and is killed. */
async function die() {
  const browser = await chromium.connectOverCDP(address);
  const page = browser.contexts()[0]?.pages()[0];
  assert(page);
  await (await browser.newContext()).newPage();
  await page.bringToFront();
  await page.setViewportSize({ width: 600, height: 400 });
  await page.emulateMedia({ colorScheme: "dark" });
  await page.route("**/*", () => {});
  const session = await page.context().newCDPSession(page);
  await assert.rejects(session.send("Target.exposeDevToolsProtocol", { targetId: "any" }), /Cubicle refuses/);
  await session.send("Debugger.enable");
  session.on("Debugger.paused", () => {
    rmSync(folder, { recursive: true });
    process.kill(process.pid, "SIGKILL");
  });
  await page.evaluate("debugger");
}

if (process.argv[3] === "die") {
  await die();
} else {
  await withPlaywright();
  await withPuppeteer();
}
