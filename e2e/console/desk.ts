// The desk view, and the MCP App. Software draws WebGL slowly, so the window is small and one page serves all.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { app } from "./app";
import { agent, argv, button, eventually, finish, link, ownerLink, printed, sh, test, verb, visit } from "./rig";

await agent.call("write_file", { path: "note.txt", content: "" });
await agent.call("open", { target: "note.txt" });
await agent.call("window", { action: "maximize" });
const options = { viewport: { width: 900, height: 620 }, hasTouch: true, reducedMotion: "reduce" } as const;
const page = await visit(await ownerLink("default"), {
  ...options,
  permissions: ["clipboard-read", "clipboard-write"],
});
// Each frame starts by clearing the canvas.
await page.evaluate(`{
  const { prototype } = WebGL2RenderingContext, { clear } = prototype;
  window.drawn = 0;
  prototype.clear = function (mask) { window.drawn++; clear.call(this, mask); };
}`);
await page.getByRole("radio", { name: "Desk" }).check();
await page.locator(".desk[data-drawn=true] .flat[data-phase=live]").waitFor({ timeout: 180_000 });
await button(page, "Take over").click();

const frames = () => page.evaluate<number>("drawn");
const atRest = () =>
  eventually(async () => {
    const before = await frames();
    await sleep(700);
    assert.equal(await frames(), before);
    return before;
  });
const glass = () => page.locator(".desk-glass").evaluate((element) => element.style.transform);

/** Where the browser itself shows a point of the screen. */
const onDesk = (x: number, y: number) =>
  page.locator(".flat").evaluate(
    (picture, at): [number, number] => {
      const mark = picture.appendChild(document.createElement("i"));
      mark.style.cssText = `position: absolute; left: ${(at.x + 0.5) / 12.8}%; top: ${(at.y + 0.5) / 8}%`;
      const box = mark.getBoundingClientRect();
      mark.remove();
      return [box.x, box.y];
    },
    { x, y },
  );

await test("the desk's screen takes a finger and the pointer from an angle, keys and the clipboard", async () => {
  const seated = await glass();
  await page.mouse.move(40, 120);
  await page.mouse.down();
  await page.mouse.move(200, 150);
  await page.mouse.up();
  await atRest();
  assert.notEqual(await glass(), seated);
  for (const [x, y, byFinger] of [
    [150, 700, true],
    [1100, 300, false],
  ] as const) {
    const point = await onDesk(x, y);
    await (byFinger ? page.touchscreen.tap(...point) : page.mouse.click(...point));
    await eventually(async () => {
      const { pointer } = await verb("window", "action=list");
      assert(Math.hypot(pointer.x - x, pointer.y - y) < 5, `${x},${y} became ${JSON.stringify(pointer)}`);
    });
  }
  await page.evaluate(() => navigator.clipboard.writeText(" pasted"));
  await page.keyboard.type("Desk");
  await page.keyboard.press("Control+v");
  await printed("xdotool key ctrl+s; cat note.txt", "Desk pasted");
  await button(page, "Sit back").click();
  await atRest();
});

await test("the desk draws for what moves on it, and for nothing else", async () => {
  await page.locator(".flat").press("Enter");
  const picture = () => page.locator(".desk > canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const changes = async (act: () => Promise<unknown>) => {
    await atRest();
    const before = await picture();
    await act();
    await eventually(async () => assert((await picture()) !== before, "nothing on the desk moved"));
  };
  await changes(() => page.keyboard.down("Shift"));
  await page.keyboard.up("Shift");
  await button(page, "Hand back").click();
  await eventually(async () => assert(!(await agent.try("key", { keys: "End" })).failed));
  await changes(() => agent.call("click", { x: 200, y: 600 }));
  const typing = await atRest();
  await agent.call("key", { keys: "ctrl+Home" });
  await eventually(async () => assert((await frames()) > typing));

  const before = await atRest();
  const shown = () => page.locator(".flat canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const pixels = await shown();
  await sh("xdotool type unseen; xdotool key ctrl+s");
  await eventually(async () => assert((await shown()) !== pixels));
  await sleep(1000);
  assert.equal(await frames(), before);
});

await test("the cable cuts the network, and leaves the operator's policy alone", async () => {
  const fetch = `curl -s -m 20 http://${argv[1]}/ || true`;
  await printed(fetch, "reached");
  await button(page, "Pull the network cable").click();
  await button(page, "Plug the network cable in").waitFor();
  assert.notEqual(await sh(fetch), "reached");
  await button(page, "Plug the network cable in").press("Enter");
  await printed(fetch, "reached");
  assert.deepEqual((await verb("network", "action=status")).policy, { ceiling: argv[1] });
});

await test("the mug shows a virtual desktop that works the real computer", async () => {
  await sh("printf '\\xef\\xbb\\xbfone\\r\\n' >dos.txt");
  await button(page, "Show the virtual desktop").press("Space");
  await page.locator(".file", { hasText: "dos.txt" }).click();
  const text = page.getByRole("textbox", { name: "Text", exact: true });
  await eventually(async () => assert.match(await text.inputValue(), /one/));
  await text.press("Control+End");
  await page.keyboard.type("2\n");
  await page.keyboard.press("Control+s");
  await printed("cat dos.txt", "\ufeffone\r\n2\r\n");

  // Unsaved text outlasts a change of view, and each line keeps its own end.
  await agent.call("write_file", { path: "dos.txt", content: "one\r\nunix\n2\r\n" });
  await eventually(async () => assert.match(await text.inputValue(), /unix/));
  await text.press("Control+End");
  await page.keyboard.type("unsaved\n");
  await page.getByRole("radio", { name: "Screen" }).click();
  await page.getByRole("radio", { name: "Desk" }).click();
  await text.press("Control+s");
  await printed("cat dos.txt", "one\r\nunix\n2\r\nunsaved\r\n");

  await agent.call("edit_file", { path: "dos.txt", old_text: "one", new_text: "<b>three" });
  await agent.call("exec", { command: "echo by the agent" });
  await page.locator(".virtual-agent", { hasText: /echo by the agent.*dos\.txt<b>three/ }).waitFor();
  await eventually(async () => assert.match(await text.inputValue(), /<b>three/));

  await button(page, "Open Terminal").click();
  await page.locator(".xterm-rows", { hasText: "$" }).waitFor();
  await page.keyboard.type("id -un >me\n");
  await printed("cat me", "agent\n");
  assert.equal((await verb("console", "action=status")).screen.desktop, "virtual");

  const [origin, key] = (await link("control")).split("/c/default#k=");
  const init = { method: "POST", headers: { Authorization: `Bearer ${key}`, "Content-Type": "application/json" } };
  const body = JSON.stringify({ action: "desktop", mode: "real" });
  assert.equal((await fetch(`${origin}/api/v1/verbs/console`, { ...init, body })).status, 403);
  await button(page, "Show the real desktop").click();
  await page.locator(".flat canvas").waitFor();
  assert.match(await agent.call("window", { action: "list" }), /Mousepad/);
});

await page.context().close();
await app(argv[0] ?? "");
await finish();
