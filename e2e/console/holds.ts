// A hold of the screen ends with whatever it was for, on every page that is open.
import assert from "node:assert/strict";
import {
  agent,
  button,
  cubicle,
  eventually,
  link,
  live,
  ownerLink,
  phone,
  picture,
  test,
  urlIn,
  verb,
  visit,
} from "./rig";

export async function holds(): Promise<void> {
  const owner = await visit("about:blank");
  const sockets = new Set<unknown>();
  owner.on("websocket", (socket) => {
    if (socket.url().includes("streams/events")) sockets.add(socket.on("close", () => sockets.delete(socket)));
  });
  await owner.goto(await ownerLink("default"));
  await live(owner);
  const isFree = () => owner.getByText("The screen is free").waitFor();

  await test("a hand-off's whole note can be read on a phone, and its link ends with Done", async () => {
    const note = `${"Sign in to the bank, and choose the second account. ".repeat(12)}The end.`;
    const url = urlIn(await agent.call("console", { action: "handoff", note }));
    const guest = await visit(url, phone);
    await live(guest);
    const unreadable = (p: HTMLElement) =>
      p.scrollHeight > p.clientHeight && getComputedStyle(p).overflowY === "hidden";
    assert(!(await guest.getByText("The end.").evaluate(unreadable)));
    await picture(guest, "handoff-phone");
    await button(guest, "Done").tap();
    await guest.getByText("This link has ended").waitFor();
    assert.equal(await guest.getByRole("alert").count(), 0);
    await picture(guest, "link-ended");
    await isFree();
    const headers = { Authorization: `Bearer ${url.split("#k=")[1]}`, "Content-Type": "application/json" };
    const take = { method: "POST", headers, body: JSON.stringify({ action: "take" }) };
    assert.equal((await fetch(new URL("/api/v1/verbs/console", url), take)).status, 401);
  });

  await test("a guest whose link is revoked loses the screen at once", async () => {
    const guest = await visit(await link("control"));
    await live(guest);
    await button(guest, "Take over").click();
    await owner.getByText("A guest has the screen").waitFor();
    await verb("console", "action=revoke");
    await guest.getByText("This link has ended").waitFor();
    await isFree();
  });

  await test("a lesson that is discarded on another page gives the screen back", async () => {
    await button(owner, "Teach").click();
    await owner.getByLabel("What is the job?").fill("Nothing much");
    await button(owner, "Start recording").click();
    await owner.getByText("Recording a lesson").waitFor();
    await owner.getByText("You have the screen").waitFor();
    const second = await visit(await ownerLink());
    await second.getByRole("link", { name: "Lessons" }).click();
    await second.getByRole("link", { name: /Nothing much/ }).click();
    await button(second, "Discard").click();
    await button(second, "Discard it").click();
    await isFree();
  });

  await test("the timeline marks a failed check, and the page has one stream of events", async () => {
    await owner.getByRole("radio", { name: "Timeline" }).click();
    await agent.call("write_file", { path: "total", content: "41" });
    await agent.try("run_steps", { steps: [{ do: "check", file: "total", contains: "42" }] });
    await agent.call("exec", { command: "echo fine" });
    const current = owner.locator(".player-list li:has([aria-current])");
    await current.getByText("echo fine").first().waitFor();
    await button(owner, "Previous failure").click();
    await current.getByText(/there is no "42"/).waitFor();
    await picture(owner, "failed-check");
    await eventually(() => assert.equal(sockets.size, 1));
  });

  await test("a launch that fails in the background says so, and a destroyed computer needs nobody", async () => {
    await owner.getByRole("link", { name: "All computers" }).click();
    await button(owner, "New computer").click();
    await owner.getByLabel("Name").fill("no good!");
    const closed = owner.getByRole("dialog").waitFor({ state: "hidden" });
    await owner.route("**/verbs/computer?*", async (route) => {
      if (route.request().postDataJSON().action === "launch") await closed;
      await route.continue();
    });
    await button(owner, "Launch").click();
    await button(owner, "Go on in the background").click();
    await owner.getByText("cannot name a computer").waitFor();

    await cubicle("launch", "brief", "--template=headless");
    await agent.call("console", { action: "handoff", computer: "brief", note: "Help, please" });
    await owner.getByText("The AI needs you on brief").waitFor();
    await cubicle("rm", "brief", "--yes");
    await owner.getByText("The AI needs you on brief").waitFor({ state: "hidden" });
  });
}
