// Takes the samples of the family cdp, and prints them as JSON.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

const [address = "", ourPage = "", directPage = "", samples] = process.argv.slice(3);

async function attach(endpoint: string, url: string) {
  const browser = await chromium.connectOverCDP(endpoint);
  const page = browser.contexts()[0]?.pages()[0];
  assert(page);
  await page.goto(url);
  const times: number[] = [];
  const sample = async () => {
    await sleep(200);
    const start = performance.now();
    await page.getByRole("button", { name: "Add" }).click();
    times.push(performance.now() - start);
    assert.match((await page.locator("p").first().textContent()) ?? "", new RegExp(`Added ${times.length} times`));
  };
  return { browser, times, sample };
}

// Puppeteer only starts the baseline's browser with a debugging port. That resolves no name, so it reaches nothing but the page.
const baseline = await puppeteer.launch({
  executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--no-sandbox", "--window-size=1280,800", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  defaultViewport: null,
});
try {
  await baseline.disconnect();
  const ours = await attach(address, ourPage);
  const direct = await attach(baseline.wsEndpoint(), directPage);
  for (let i = 0; i < Number(samples); i++) {
    await ours.sample();
    await direct.sample();
  }
  console.log(JSON.stringify({ ours: ours.times, direct: direct.times }));
  await ours.browser.close();
  await direct.browser.close();
} finally {
  await baseline.close();
}
