// A person at the console, on a screen that the seat serves. Mousepad is in front, with the file that the argument names.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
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

const page = await visit(await link("control"), { permissions: ["clipboard-read", "clipboard-write"] });
const middle = [550, 400] as const;
const holds = (want: string) => eventually(() => assert.equal(readFileSync(argv[0] ?? "", "utf8"), want));

await test("a person sees the screen, and teaches a lesson on it", async () => {
  await live(page);
  await page.getByText("The operator's own desktop").waitFor();
  await agent.call("clipboard", { text: "what the operator copied earlier" });
  const colour = () =>
    page
      .locator(".flat canvas")
      .evaluate(
        (canvas: HTMLCanvasElement, [x, y]) => canvas.getContext("2d")?.getImageData(x, y, 1, 1).data.join(),
        middle,
      );
  await agent.call("window", { action: "minimize", window: "person.txt" });
  await eventually(async () => assert.equal(await colour(), "0,0,0,255"));
  await agent.call("window", { action: "focus", window: "person.txt" });
  await agent.call("window", { action: "maximize", window: "person.txt" });
  await eventually(async () => assert.equal(await colour(), "255,255,255,255"));

  await agent.call("skill", { action: "lesson_start", title: "Write a note", mode: "human" });
  await button(page, "Take over").click();
  await page.getByText("You have the screen").waitFor();
  await page.mouse.click(...(await onPage(page, ...middle)));
  await page.keyboard.type("Dear <Ana> ");
  await page.keyboard.insertText("é美");
  await page.evaluate(() => navigator.clipboard.writeText(" Привет"));
  await page.keyboard.press("Control+v");
  await agent.call("wait", { until: "text", value: "Привет", timeout_s: 40 });
  await page.keyboard.press("Control+s");
  await holds("Dear <Ana> é美 Привет");
  const digest = await agent.call("skill", { action: "lesson_finish" });
  assert.match(digest, /Dear <Ana>/);
  assert.match(digest, /Привет/);
  assert.match(digest, /ctrl\+s/i);

  await page.keyboard.press("Control+a");
  await page.keyboard.press("Control+c");
  await eventually(async () =>
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^Dear <Ana> é美/),
  );
  if (process.env.SHOT) await page.screenshot({ path: process.env.SHOT });
  await cubicle("control", "default", "release");
});

async function empty(): Promise<void> {
  for (const keys of ["ctrl+a", "Delete", "ctrl+s"]) await agent.call("key", { keys });
  await holds("");
}

await test("the lesson is replayed", async () => {
  await agent.call("skill", { action: "lesson_draft" });
  await empty();
  await cubicle("skill", "rehearse", "write-a-note", "1", "-c", "default");
  await holds("Dear <Ana> é美 Привет");
});

await test("a hand-off", async () => {
  await empty();
  const asked = await agent.call("console", { action: "handoff", note: "Please sign the note." });
  await page.goto(urlIn(asked));
  await live(page);
  await page.getByText("Please sign the note.").waitFor();
  assert.match((await agent.try("key", { keys: "Tab" })).text, /human_in_control/);
  await page.mouse.click(...(await onPage(page, ...middle)));
  await page.keyboard.type("Ada");
  await page.keyboard.press("Control+s");
  await holds("Ada");
  await page.getByLabel("Note for the AI").fill("It is signed");
  await button(page, "Done").click();
  assert.match(await agent.call("wait", { until: "job", job: /job=([\w-]+)/.exec(asked)?.[1] }), /It is signed/);
  await agent.call("type", { text: ", with thanks" });
  await agent.call("key", { keys: "ctrl+s" });
  await holds("Ada, with thanks");
});

await finish();
