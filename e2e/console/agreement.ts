// Two open consoles agree, without a reload.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { agent, button, cubicle, eventually, link, live, onPage, ownerLink, sh, test, visit } from "./rig";

/** The first page shows the computer `default`. */
export async function agreement(first: Page): Promise<void> {
  await test("every page shows the stop switch, and a guest cannot clear it", async () => {
    const [second, guest] = [await visit(await ownerLink()), await visit(await link("view"))];
    await second.getByRole("link", { name: "Snapshots" }).click();
    await live(guest);
    await button(second, "Stop all agents").click();
    for (const page of [first, second, guest]) await page.getByText("All agents are stopped").waitFor();
    assert.equal(await button(guest, "Resume").count(), 0);
    await button(first, "Resume").click();
    await button(second, "Stop all agents").waitFor();
    await guest.getByText("All agents are stopped").waitFor({ state: "hidden" });
  });

  await test("a hand-off shows on other pages and in their titles", async () => {
    const second = await visit(await ownerLink());
    await second.getByRole("link", { name: "Snapshots" }).click();
    await agent.call("console", { action: "handoff", note: "Sign in, please" });
    await second.getByText("Sign in, please").waitFor();
    await eventually(async () => assert.match(await second.title(), /^The AI needs you/));
    await button(second, "Open its screen").click();
    await button(second, "Done").click();
    await first.getByText("Sign in, please").waitFor({ state: "hidden" });
    await eventually(async () => assert.equal(await first.title(), "default · Cubicle"));
  });

  await test("a file list follows the agent and other people", async () => {
    const second = await visit(await link("work"));
    for (const page of [first, second]) await button(page, "Files").click();
    await button(first, "workspace").click();
    await second.locator(".file", { hasText: "note.txt" }).waitFor();
    await agent.call("exec", { command: "touch by-agent" });
    for (const page of [first, second]) await page.locator(".file", { hasText: "by-agent" }).waitFor();
    await first.locator("input[type=file]").setInputFiles({ name: "by-owner", mimeType: "", buffer: Buffer.from("x") });
    await second.locator(".file", { hasText: "by-owner" }).waitFor();
    await sh("rm by-agent by-owner");
    await button(first, "Close the panel").click();
  });

  await test("the clipboard's panel is filled after a reload, and a paste takes what it sent", async () => {
    await agent.call("clipboard", { text: "from before" });
    await cubicle("control", "default", "release");
    const second = await visit(await ownerLink("default"), { permissions: ["clipboard-read", "clipboard-write"] });
    await live(second);
    await second.evaluate(() => navigator.clipboard.writeText("the person's own"));
    await button(second, "Take over").click();
    await button(second, "Clipboard").click();
    const field = second.getByLabel("The computer's clipboard");
    await eventually(async () => assert.equal(await field.inputValue(), "from before"));
    await field.fill("sent on purpose");
    await button(second, "Send to the computer").click();
    await second.keyboard.press("Escape");
    await second.mouse.click(...(await onPage(second, 600, 400)));
    await second.keyboard.press("Control+v");
    await agent.call("wait", { until: "text", value: "sent on purpose", window: "Mousepad", timeout_s: 40 });
    await button(second, "Hand back").click();
    await first.getByText("The screen is free").waitFor();
  });
}
