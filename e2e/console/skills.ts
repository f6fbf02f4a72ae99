import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import type { Page } from "playwright-core";
import { holds } from "./holds";
import {
  agent,
  button,
  eventually,
  finish,
  link,
  live,
  ownerLink,
  picture,
  printed,
  sh,
  test,
  verb,
  visit,
} from "./rig";

const skill = (action: string, args: Record<string, unknown>) => agent.call("skill", { action, ...args });

const states = async (name: string) =>
  (await verb("skill", "action=versions", `name=${name}`)).versions.map(({ state }: { state: string }) => state).join();

const open = (page: Page, name: string | RegExp) => page.getByRole("link", { name }).first().click();

const markup = '<img src=x onerror="document.title=1">';
const spec = (last: string) => ({
  environment: { image: "headless" },
  inputs: { month: { type: "string", required: true, example: "May", description: "The month to report on" } },
  procedures: {
    main: {
      steps: [
        { do: "exec", command: "mkdir -p reports" },
        { do: "write_file", path: "reports/{{month}}", content: "Report for {{month}}" },
        { do: "ask", question: "Who signs the report for {{month}}?", gives: ["signer"], options: ["Ana", "Bo"] },
        { do: "exec", command: last, save: { said: "stdout" } },
      ],
    },
  },
  checks: [{ name: "It can write", steps: [{ do: "check", exec: ["touch", "{{month}}"] }] }],
  traps: [{ title: "The folder may be missing", detail: "A new computer has none.", fix: "The first step makes it." }],
});

await skill("save", {
  name: "monthly-report",
  description: "Writes the month's report, and has it signed. Use it on the first of each month.",
  instructions: `# Before you start\n\nReports go into \`reports/\`. **Never** overwrite one.\n\n1. Write it.\n2. Have it signed.\n\n${markup}`,
  spec: spec("sign-report {{signer}}"),
  files: [{ path: "notes/style.md", content: "Be brief." }],
});
await skill("save", { name: "tidy-desktop", description: "How to keep the desktop clear of icons." });
const page = await visit(await ownerLink());

await test("a skill is found and read", async () => {
  await open(page, "Skills");
  await page.getByRole("listitem", { name: "tidy-desktop" }).waitFor();
  await picture(page, "list");
  await page.getByLabel("Search").fill("signed reports");
  await page.getByRole("listitem", { name: "tidy-desktop" }).waitFor({ state: "detached" });
  await open(page, /monthly-report/);
  await page.getByText(markup).waitFor();
  await page.getByText("notes/style.md").click();
  await page.getByText("Be brief.").waitFor();
  await picture(page, "skill");
});

await test("a run is started, answered from the inbox, and mended", async () => {
  await button(page, "Run").click();
  await page.getByLabel("Computer").selectOption("default");
  await button(page, "Start").click();
  await page.getByRole("alert").getByText("The input month is missing").waitFor();
  await page.getByLabel("month", { exact: true }).fill("June");
  await picture(page, "start");
  await button(page, "Start").click();
  await page.getByText("Needs an answer").waitFor();
  await open(page, /Inbox\s*1/);
  await open(page, /Who signs the report for June/);
  await page.getByLabel("Bo").check();
  await picture(page, "question");
  await button(page, "Answer").click();
  await page.getByRole("heading", { name: "A step failed" }).waitFor();
  await picture(page, "stuck");
  await button(page, "Replace it").click();
  const steps = [{ do: "exec", command: "printf ', by %s' {{signer}} >>reports/{{month}}" }];
  await page.getByLabel("Steps to run in its place").fill(JSON.stringify(steps));
  await button(page, "Run these steps").click();
  await printed("cat reports/June", "Report for June, by Bo");
  await page.getByText("Its mended steps are proposed").waitFor();
  await picture(page, "finished");
});

await test("the fix is compared, rehearsed and approved, and another version rejected", async () => {
  await skill("save", { name: "monthly-report", spec: spec("rm -r reports"), note: "Saves room." });
  await open(page, /Inbox\s*2/);
  await page.getByText("Saves room.").waitFor();
  await picture(page, "inbox");
  await open(page, /v3 is proposed/);
  await button(page, "Reject").click();
  await page.getByText("v3 was rejected").waitFor();
  await open(page, /^v2/);
  await page.locator("del", { hasText: "sign-report" }).waitFor();
  assert.match((await page.locator("ins").allTextContents()).join("\n"), /^Run .*printf.*\nexec.*printf.*$/);
  await picture(page, "compare");
  await button(page, "Rehearse").click();
  await button(page, "Start").click();
  await page.getByText("The rehearsal passed").waitFor();
  await open(page, "Open the skill");
  await page.getByText("passed just now").waitFor();
  await button(page, "Approve").click();
  await eventually(async () => assert.equal(await states("monthly-report"), "rejected,current,old"));
  await page.setViewportSize({ width: 390, height: 780 });
  await picture(page, "phone");
  assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "it is too wide for a phone");
  await page.setViewportSize({ width: 1360, height: 900 });
});

await test("a skill is rolled back, set to be rehearsed weekly, exported and imported", async () => {
  const menu = async (item: string) => {
    await button(page, "More").click();
    await button(page, item).click();
  };
  const weekly = async () => (await verb("skill", "action=versions", "name=monthly-report")).skill.weekly;
  await open(page, /^v1/);
  await button(page, "Roll back to this").click();
  await page.getByText("v1 is the current version").waitFor();
  assert.equal(await states("monthly-report"), "rejected,old,current");

  await menu("Rehearse every week");
  await page.getByText("Rehearsed weekly", { exact: true }).waitFor();
  assert.equal(await weekly(), true);
  await menu("Stop weekly rehearsals");
  await eventually(async () => assert.equal(await weekly(), undefined));

  await open(page, /^v3/);
  await page.getByText("v3 was rejected").waitFor();
  const [zip] = await Promise.all([page.waitForEvent("download"), menu("Export v3 as a zip")]);
  await open(page, "All skills");
  const [picker] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Import a zip").click()]);
  await picker.setFiles(await zip.path());
  await page.getByText("v4 waits for approval").waitFor();
  const { content } = await verb("skill", "action=get", "name=monthly-report", "version=4");
  assert.equal(content.spec.procedures.main.steps.at(-1).command, "rm -r reports");
});

await test("a stuck step is corrected, removed and shown, and a blank field is empty", async () => {
  const check = (file: string) => ({ do: "check", file });
  const steps = [
    check("{{gate}}"),
    check("a"),
    check("b"),
    check("c"),
    { do: "write_file", path: "said", content: "[{{word}}]" },
  ];
  const inputs = { gate: { default: "shut" }, word: { default: "recorded" } };
  await skill("save", { name: "say", description: "Says it.", spec: { inputs, procedures: { main: { steps } } } });
  await open(page, "Skills");
  await open(page, /Says it/);
  await button(page, "Run").click();
  await page.getByLabel("word", { exact: true }).clear();
  await page.getByLabel("Computer").selectOption("default");
  await button(page, "Start").click();
  await button(page, "Correct an input").click();
  await page.getByLabel("gate", { exact: true }).fill("reports/June");
  await page.getByRole("dialog").getByRole("button", { name: "Try again" }).click();
  await page.getByText("At main, step 2 of 5").waitFor();
  await button(page, "Skip it").dblclick({ delay: 150 });
  await page.getByText("At main, step 3 of 5").waitFor();
  await button(page, "Remove it").click();
  await page.getByText("At main, step 3 of 4").waitFor();
  await button(page, "Show it").click();
  await button(page, "Go on with what I showed").waitFor();
  await agent.call("write_file", { path: "shown", content: "once;", append: true });
  await picture(page, "mending");
  await button(page, "Go on with what I showed").click();
  await page.getByText("with 2 left out").waitFor();
  assert.equal(await sh("cat said shown"), "[]once;");
});

await test("rows are run, and a stuck one is corrected", async () => {
  const steps = [
    { do: "check", file: "{{gate}}" },
    { do: "write_file", path: "rows", content: "{{who}};", append: true },
  ];
  await skill("save", {
    name: "enter",
    description: "Enters it.",
    spec: { inputs: { gate: {}, who: {} }, procedures: { main: { steps } } },
  });
  await open(page, "Skills");
  await open(page, /Enters it/);
  await button(page, "Run").click();
  const buffer = Buffer.from("Who;Gate\r\nAda;shut\r\nBob;said\r\n");
  await page.getByLabel("each row").setInputFiles({ name: "rows.csv", mimeType: "text/csv", buffer });
  await page.getByLabel("Computer").selectOption("default");
  await button(page, "Start").click();
  await page.getByText("1 of 2 are done").waitFor();
  await picture(page, "rows");
  await button(page, "Run it again").click();
  await page.getByLabel("gate", { exact: true }).fill("said");
  await page.getByRole("dialog").getByRole("button", { name: "Run it" }).click();
  await page.getByText("Finished, in 2 rows").waitFor();
  assert.equal(await sh("cat rows"), "Bob;Ada;");
  const [table] = await Promise.all([page.waitForEvent("download"), button(page, "Download the results").click()]);
  assert.match(await readFile(await table.path(), "utf8"), /^1,succeeded,said,Ada,/m);
});

await test("a run waits while a person holds the screen", async () => {
  const guest = await visit(await link("control"));
  await live(guest);
  await guest.getByRole("button", { name: /^Take/ }).click();
  await eventually(async () => assert.equal((await verb("console", "action=status")).screen.state, "human"));
  const steps = [{ do: "click", x: 700, y: 321, count: 0, optional: true }];
  assert.match(await skill("run", { steps }), /needs_help \(human_in_control\)/);
  const pointer = "xdotool getmouselocation | cut -d' ' -f1,2";
  assert.notEqual(await sh(pointer), "x:700 y:321\n");
  await open(page, "Runs");
  await page.getByText("Needs help").waitFor();
  await picture(page, "runs");
  await open(page, /Needs help/);
  await guest.getByRole("button", { name: /^(Done|Hand back)/ }).click();
  await eventually(async () => assert.notEqual((await verb("console", "action=status")).screen.state, "human"));
  await button(page, "Try again").click();
  await printed(pointer, "x:700 y:321\n");
});

await test("an input is renamed and takes several lines, and a failed rehearsal gives advice that can be followed", async () => {
  const steps = [
    { do: "write_file", path: "letter", content: "{{text}}" },
    { do: "check", file: "letter", contains: "Yours" },
  ];
  const inputs = { text: { required: true, example: "Dear Ana,\nthank you." }, to: {} };
  const spec = { environment: { image: "headless" }, inputs, procedures: { main: { steps } } };
  await skill("save", { name: "letter", description: "Writes a letter.", spec });
  await open(page, "Skills");
  await open(page, /Writes a letter/);
  await button(page, "More").click();
  await button(page, "Rename the inputs").click();
  await page.getByLabel("text", { exact: true }).fill("to");
  await button(page, "Rename").click();
  await page.getByRole("dialog").getByRole("alert").waitFor();
  await picture(page, "rename");
  await page.getByLabel("text", { exact: true }).fill("body");
  await button(page, "Rename").click();
  await page.getByText("v2 waits for approval").waitFor();

  await button(page, "Rehearse").click();
  await button(page, "Start").click();
  await page.getByText(/start it again, and keep the computer/).waitFor();
  assert.equal(await page.locator(".run-computer").count(), 0);
  await picture(page, "rehearsal-failed");

  await open(page, "Open the skill");
  await button(page, "Run").click();
  await page.getByLabel("body", { exact: true }).fill("Dear Bo,\nYours");
  await page.getByLabel("Computer").selectOption("default");
  await picture(page, "start-lines");
  await button(page, "Start").click();
  await page.getByText("Finished, in 2 steps").waitFor();
  assert.equal(await sh("cat letter"), "Dear Bo,\nYours");
});

await holds();
await finish();
