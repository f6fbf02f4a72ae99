// The list of computers, and what is done to them from it.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { agent, button, cubicle, eventually, ownerLink, printed, sh, test, verb, visit } from "./rig";

export async function fleet(page: Page): Promise<void> {
  await page.getByRole("link", { name: "All computers" }).click();

  await test("a thumbnail is live, and is fetched only while it can be seen", async () => {
    const image = page.getByRole("img", { name: "The screen of default" });
    const before = await image.getAttribute("src");
    await agent.call("window", { action: "minimize", window: "Mousepad" });
    await eventually(async () => assert.notEqual(await image.getAttribute("src"), before));

    await page.setViewportSize({ width: 1360, height: 100 });
    await eventually(() => assert.rejects(page.waitForRequest(/thumbnail/, { timeout: 2000 })));
    await Promise.all([page.waitForRequest(/thumbnail/), page.setViewportSize({ width: 1360, height: 900 })]);
  });

  await test("the stop switch stops the agent", async () => {
    await button(page, "Stop all agents").click();
    await page.getByText("All agents are stopped").waitFor();
    assert.match((await agent.try("exec", { command: "true" })).text, /halted/);
    await button(page, "Resume").click();
    await eventually(() => agent.call("exec", { command: "true" }));
  });

  await test("launch, snapshot, restore, network, stop and destroy", async () => {
    const card = page.getByRole("listitem", { name: "scratch" });
    const choose = async (item: string) => {
      await button(page, "Manage scratch").click();
      await button(page, item).click();
    };
    const status = async () => (await verb("computer", "action=status", "computer=scratch")).computers[0];
    await button(page, "New computer").click();
    await page.getByLabel("Name").fill("no good!");
    await page.getByRole("radio", { name: /^headless/ }).click();
    await button(page, "Launch").click();
    await page.getByText("cannot name a computer").waitFor();
    await page.getByLabel("Name").fill(" Scratch ");
    await button(page, "Launch").click();
    await card.getByText("Running").waitFor();

    await sh("echo first > state", "scratch");
    await choose("Snapshots…");
    await page.getByLabel("Name").fill("early");
    await button(page, "Save").click();
    await page.getByRole("listitem", { name: "early" }).waitFor();
    await sh("echo second > state", "scratch");
    await button(page, "Restore…").click();
    await page.getByText("Every program in scratch ends").waitFor();
    assert.equal(await sh("cat state", "scratch"), "second\n");
    await button(page, "Restore").click();
    await page.getByText("Restored early").waitFor();
    await printed("cat state", "first\n", "scratch");
    await button(page, "Close").click();

    await choose("Network…");
    await page.getByRole("radio", { name: /^Only some hosts/ }).click();
    await page.getByRole("textbox", { name: "Hosts" }).fill("a.test,  B.test ");
    await button(page, "Apply").click();
    await card.getByText("2 hosts allowed").waitFor();
    assert.equal((await status()).network.ceiling, "a.test,b.test");

    await agent.call("computer", { action: "network", computer: "scratch", network: "a.test" });
    await card.getByText("1 host allowed").waitFor();
    await choose("Network…");
    await page.getByText("An agent has narrowed").waitFor();
    await button(page, "Apply").click();
    await page.getByRole("dialog").waitFor({ state: "hidden" });
    assert.equal((await status()).network.ceiling, "a.test,b.test");

    await sh("echo last > state", "scratch");
    await choose("Stop…");
    await button(page, "Stop").click();
    await card.getByText("Stopped").waitFor();
    assert.equal((await status()).state, "stopped");
    await choose("Destroy…");
    await button(page, "Destroy").click();
    await card.waitFor({ state: "hidden" });
    assert.doesNotMatch(await cubicle("ls"), /scratch/);
  });

  await test("a destroyed computer comes back, and its snapshot can be forked", async () => {
    await page.getByRole("link", { name: "Snapshots" }).click();
    const early = page.getByRole("listitem", { name: "early" });
    await early.getByText("which is gone").waitFor();
    await early.getByRole("button", { name: "Fork" }).click();
    const made = /Made (\S+) from/.exec(await page.getByText(/^Made /).innerText())?.[1];
    assert.equal(await sh("cat state", made), "first\n");

    await page.getByRole("listitem", { name: "Earlier scratch" }).getByRole("button", { name: "Bring back" }).click();
    await page.getByText("scratch is back").waitFor();
    assert.equal(await sh("cat state", "scratch"), "last\n");
    await early.getByRole("button", { name: "Restore…" }).waitFor();
  });

  await test("the file panel does not start a stopped computer", async () => {
    await cubicle("stop", "scratch");
    const other = await visit(await ownerLink("scratch"));
    await other.getByText("scratch is not running").waitFor();
    await button(other, "Files").click();
    await button(other, "Start it and show its files").waitFor();
    assert.equal((await verb("computer", "action=status", "computer=scratch")).computers[0].state, "stopped");
    await button(other, "Start it and show its files").click();
    await other.locator(".file", { hasText: "state" }).waitFor();
  });
}
