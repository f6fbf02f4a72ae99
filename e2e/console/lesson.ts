// A person teaches a job in the console, and it ends up running with other inputs on a new computer.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { button, finish, live, onPage, ownerLink, picture, printed, sh, test, verb, visit } from "./rig";

/** Waits for an element on the computer's screen, and returns its middle. */
async function middle(role: string, name: string): Promise<[number, number]> {
  const found = await verb("find", `role=${role}`, `name=${name}`, "until=enabled", "timeout_s=45");
  assert(found.met, `there is no ${role} "${name}"`);
  const { x, y, width, height } = found.elements[0].bounds;
  return [x + width / 2, y + height / 2];
}

async function press(page: Page, role: string, name: string): Promise<void> {
  await page.mouse.click(...(await onPage(page, ...(await middle(role, name)))));
}

/** Waits until the run that the page follows has succeeded, and returns its computer. */
async function ended(page: Page): Promise<string> {
  await page.waitForURL(/run=/);
  const id = new URL(page.url()).searchParams.get("run");
  const { run } = await verb("skill", "action=status", `run=${id}`, "wait_s=300");
  assert.equal(run.status, "succeeded", JSON.stringify(run));
  return run.computer;
}

await test("teach, draft, rehearse, approve and run", async () => {
  const page = await visit(await ownerLink("default"));
  await live(page);
  await button(page, "Teach").click();
  await page.getByLabel("What is the job?").fill("Write a note");
  await button(page, "Start recording").click();
  await page.getByText("Recording a lesson").waitFor();

  await press(page, "button", "Mousepad");
  await press(page, "textbox", "");
  await page.keyboard.type("Buy milk");
  await page.keyboard.press("Control+s");
  await middle("textbox", "Name");
  await page.keyboard.press("Control+a");
  await page.keyboard.type("/work");
  // An onlooker's wait does not cut the text in two.
  await verb("wait", "until=text", "value=/work", "timeout_s=45");
  await page.keyboard.type("space/shopping.txt");
  await verb("wait", "until=text", "value=/workspace/shopping.txt", "timeout_s=45");
  await press(page, "button", "Save");
  await printed("cat shopping.txt 2>&1; true", "Buy milk");

  await page.getByLabel("Note", { exact: true }).fill("<b>The name needs its folder</b>");
  await button(page, "Add note").click();
  const steps = page.getByRole("list", { name: "Steps" });
  await steps.getByText("<b>The name needs its folder</b>").waitFor();
  await button(page, "Pause").click();
  await page.getByText("Recording a lesson").waitFor({ state: "hidden" });
  await button(page, "Resume").click();
  await page.getByText("Recording a lesson").waitFor();
  await picture(page, "teaching");
  await button(page, "Finish").click();
  await page.getByRole("region", { name: "What changed" }).getByText("/workspace/shopping.txt").waitFor();
  assert.match(
    await steps.innerText(),
    /Type "Buy milk" into.*Press ctrl\+s.*"Save As" opens.*Click the button "Save"/s,
  );
  await picture(page, "digest");
  await page.getByRole("link", { name: "Write a note" }).click();
  await steps.getByText(/Press ctrl\+s/).click();
  await page.getByAltText("The screen after this step").waitFor();
  await picture(page, "lesson");
  await page.getByLabel("Its name").last().fill("note");
  await button(page, "Make the draft").click();
  await page.getByRole("link", { name: "Open write-a-note v1" }).click();

  const skillPage = page.url();
  await button(page, "Rehearse").click();
  await button(page, "Start").click();
  const rehearsed = await ended(page);
  await page.goto(skillPage);
  await button(page, "Approve").click();
  await page.getByText("v1 is the current version").waitFor();

  await button(page, "Run").click();
  await page.getByLabel("note", { exact: true }).fill("Call Zoë");
  await page.getByLabel("name", { exact: true }).fill("/workspace/calls.txt");
  await page.getByLabel("Keep it afterwards").check();
  await button(page, "Start").click();
  const computer = await ended(page);
  assert(![rehearsed, computer].includes("default"));
  assert.equal(await sh("ls; cat calls.txt", computer), "calls.txt\nCall Zoë");
});
await finish();
