// The replay, in the console and as a file.
import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { agent, button, eventually, test, urlIn, verb, visit } from "./rig";
import { markup } from "./watching";

const current = (page: Page) => page.locator(".player-list li:has([aria-current])");

async function frame(page: Page): Promise<string> {
  const image = page.locator(".player img");
  await eventually(async () => assert.equal(await image.evaluate((it: HTMLImageElement) => it.naturalWidth), 1280));
  return (await image.getAttribute("src")) ?? "";
}

async function replay(page: Page): Promise<void> {
  await page.locator(".moment", { hasText: "shop.test" }).last().click();
  assert.match(await current(page).innerText(), /exit code 0.*Refused\s+shop\.test:80/s);
  await page.keyboard.press("ArrowUp");
  await current(page).getByText(markup).first().waitFor();
  await button(page, "Previous action").click();
  await eventually(async () =>
    assert.match(await current(page).innerText(), /Target\s+menu Search.*Find and Replace/s),
  );

  const after = await frame(page);
  await page.getByRole("radio", { name: "Before" }).click();
  await page.locator(".aim").waitFor();
  await eventually(async () => assert.notEqual(await frame(page), after));
  await button(page, "Play").click();
  await current(page).getByText("shop.test:80").first().waitFor();
  await page.getByRole("slider").fill("0");
  await page.getByText(/^1 of \d+$/).waitFor();
}

export async function timeline(page: Page): Promise<void> {
  await test("the timeline follows the journal, replays it, and exports it", async () => {
    await page.getByRole("radio", { name: "Timeline" }).click();
    await page.locator(".player").waitFor();
    await agent.call("window", { action: "focus", window: "Mousepad" });
    await frame(page);
    await agent.call("click", { role: "menu", name: "Search" });
    await agent.call("console", { action: "say", note: `</script>${markup}` });
    // The network is off, so the daemon refuses the name without looking it up.
    const refused = agent.call("exec", { command: "curl -s http://shop.test/; sleep 3" });
    // Until the command has ended, the refusal is a moment of its own.
    await page.locator(".moment", { hasText: "Connect to shop.test" }).waitFor();
    await refused;
    await eventually(async () => assert.match(await current(page).innerText(), /exit code 0.*Refused/s));
    await replay(page);

    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export").click()]);
    const file = join(process.env.CUBICLE_HOME ?? "", download.suggestedFilename());
    await download.saveAs(file);
    const alone = await visit(pathToFileURL(file).href, { offline: true });
    await replay(alone);
    assert.equal(await alone.title(), "Trace of default · Cubicle");
    const shared = await visit(urlIn(await agent.call("console", { action: "share", mode: "trace" })));
    await shared.locator(".moment", { hasText: "shop.test" }).last().click();
    await frame(shared);
    await agent.call("key", { keys: "Escape" });
  });

  await test("the timeline marks failures, jumps to them, and says when a picture is older", async () => {
    await page.getByRole("radio", { name: "Screen" }).click();
    await page.getByRole("radio", { name: "Timeline" }).click();
    await agent.try("click", { name: "No such button" });
    await eventually(async () => assert((await verb("timeline")).moments.at(-1).frame));
    await agent.call("exec", { command: "exit 41" });
    await agent.try("read_file", { path: "missing-42" });
    await agent.call("exec", { command: "echo fine" });
    await current(page).getByText("echo fine").first().waitFor();
    await page.getByText("This action stored no picture").waitFor();
    await button(page, "Previous failure").click();
    await current(page).getByText("missing-42").first().waitFor();
    await button(page, "Previous failure").click();
    await current(page).getByText("exit 41").first().waitFor();
    await current(page).getByText("Failed", { exact: true }).waitFor();
    await page.setViewportSize({ width: 390, height: 780 });
    await page.getByRole("radio", { name: "Before" }).click();
    await page.setViewportSize({ width: 1360, height: 900 });
  });
}
