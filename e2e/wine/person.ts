// A person at the console, on a Windows screen. Notepad is in front, with the file that the argument names.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import {
  agent,
  argv,
  button,
  cubicle,
  eventually,
  finish,
  link,
  live,
  onPage,
  test,
  urlIn,
  visit,
} from "../console/rig";

const holds = (want: string) => eventually(() => assert.equal(readFileSync(argv[0] ?? "", "utf8"), `\ufeff${want}`));
const colour = (page: Page, at: { x: number; y: number }) =>
  page
    .locator(".flat canvas")
    .evaluate(
      (canvas: HTMLCanvasElement, { x, y }) => canvas.getContext("2d")?.getImageData(x, y, 1, 1).data.join(),
      at,
    );

async function write(page: Page, keys: string, composed: string): Promise<void> {
  await page.mouse.click(...(await onPage(page, 200, 350)));
  await page.keyboard.press("Control+a");
  await page.keyboard.type(keys);
  await page.keyboard.insertText(composed);
  await page.keyboard.press("Control+s");
  await holds(keys + composed);
}

await test("a person is handed the screen", async () => {
  await agent.call("window", { action: "move", window: "Notepad", x: 40, y: 100 });
  const asked = await agent.call("console", { action: "handoff", note: "Please sign the note." });
  const page = await visit(urlIn(asked));
  await live(page);
  await eventually(async () => assert.equal(await colour(page, { x: 200, y: 350 }), "255,255,255,255"));
  assert.notEqual(await colour(page, { x: 900, y: 550 }), "255,255,255,255");
  assert.match((await agent.try("type", { text: "not now" })).text, /human_in_control/);
  await write(page, "Yours, ", "Зоя");
  await button(page, "Done").click();
  await agent.call("wait", { until: "job", job: /job=([\w-]+)/.exec(asked)?.[1] });
});

await test("a person's lesson is replayed in a window that has moved", async () => {
  await agent.call("skill", { action: "lesson_start", title: "Write a note", mode: "human" });
  const page = await visit(await link("control"));
  await live(page);
  await button(page, "Take over").click();
  await page.getByText("You have the screen").waitFor();
  await write(page, "Dear <Ana> ", "é美");
  await agent.call("skill", { action: "lesson_finish" });
  await cubicle("control", "default", "release");
  await agent.call("skill", { action: "lesson_draft" });

  await agent.call("window", { action: "move", window: "Notepad", x: 700, y: 300 });
  await agent.call("type", { role: "textbox", clear: true, text: "Something else" });
  await agent.call("key", { keys: "ctrl+s" });
  await holds("Something else");
  const replay = { action: "rehearse", name: "write-a-note", version: 1, computer: "default" };
  assert.match(await agent.call("skill", replay), /succeeded/);
  await holds("Dear <Ana> é美");
});

await finish();
