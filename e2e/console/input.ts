// A person's mouse, keys, clipboard and fingers, on Mousepad with note.txt open.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { placeOf } from "./portal";
import { agent, button, eventually, link, live, onPage, phone, printed, sh, test, verb, visit } from "./rig";

const pointer = "xdotool getmouselocation | cut -d' ' -f1,2";
const keysDown = `python3 -c '
import ctypes
x, keys = ctypes.CDLL("libX11.so.6"), ctypes.create_string_buffer(32)
x.XOpenDisplay.restype = ctypes.c_void_p
x.XQueryKeymap(ctypes.c_void_p(x.XOpenDisplay(None)), keys)
print(sum(byte.bit_count() for byte in keys.raw))'`;

async function saved(page: Page, want: string): Promise<void> {
  await page.keyboard.press("Control+s");
  await printed("cat note.txt", want);
  await page.keyboard.press("Control+a");
}

export async function input(page: Page): Promise<void> {
  const devtools = await page.context().newCDPSession(page);

  await test("input is held back until the person takes over, and then the agent's is", async () => {
    await agent.call("type", { text: "agent " });
    await page.getByText("The agent has the screen").waitFor();
    await page.mouse.click(...(await onPage(page, 600, 400)));
    await page.keyboard.type("lost");
    await page.getByText("Take over to use the mouse").waitFor();

    await button(page, "Take over").click();
    await page.getByText("You have the screen").waitFor();
    assert.match((await agent.try("type", { text: "lost" })).text, /human_in_control/);
    await page.mouse.click(...(await onPage(page, 700, 500)));
    await page.keyboard.type("Person <1>");
    await page.keyboard.insertText(" é美");
    await saved(page, "agent Person <1> é美");
    await page.mouse.move(...(await onPage(page, 321, 456)));
    await printed(pointer, "x:321 y:456\n");
  });

  await test("the wheel scrolls both ways, as far as it was turned", async () => {
    // The note's first word shows in the upper half of the picture, or its last in the lower.
    const inked = () =>
      page.locator(".flat canvas").evaluate((canvas: HTMLCanvasElement) =>
        [95, 445].map((top) =>
          canvas
            .getContext("2d")
            ?.getImageData(8, top, 50, 350)
            .data.some((tint) => tint < 100),
        ),
      );
    const shows = (...halves: boolean[]) => eventually(async () => assert.deepEqual(await inked(), halves));
    const note = `first${"\n".repeat(70)}last`;
    await page.keyboard.insertText(note);
    await page.keyboard.press("Control+s");
    await printed("cat note.txt", note);
    await shows(false, true);
    // While the editor still glides to its caret, that undoes the wheel.
    await agent.call("wait", { until: "stable" });
    await page.mouse.wheel(0, -20 * 120);
    await shows(true, false);
    await agent.call("wait", { until: "stable" });
    await page.mouse.wheel(0, 20 * 120);
    await shows(false, true);
    await page.keyboard.press("Control+a");
  });

  await test("Caps Lock gives the right case, and does not stay on for the agent", async () => {
    // A browser reports the character as the lock has made it: upper case, and with Shift lower.
    const press = async (key: string, modifiers = 0) => {
      for (const type of ["keyDown", "keyUp"] as const) {
        await devtools.send("Input.dispatchKeyEvent", { type, key, code: `Key${key.toUpperCase()}`, modifiers });
      }
    };
    await page.keyboard.press("CapsLock");
    await press("A");
    await page.keyboard.down("Shift");
    await press("b", 8);
    await page.keyboard.up("Shift");
    await press("C");
    await page.keyboard.down("Control");
    await press("S", 2);
    await page.keyboard.up("Control");
    await printed("cat note.txt", "AbC");
    await printed(keysDown, "0\n");
    await sh("xdotool key d ctrl+s");
    await printed("cat note.txt", "AbCd");
    await page.keyboard.press("Control+a");
  });

  await test("leaving the tab with Ctrl held leaves no key down", async () => {
    await page.keyboard.down("Control");
    await printed(keysDown, "1\n");
    // Playwright has every page believe that it is in front.
    await page.evaluate(() => dispatchEvent(new Event("blur")));
    await printed(keysDown, "0\n");
    await page.keyboard.up("Control");
  });

  await test("the clipboard goes both ways", async () => {
    await page.evaluate(() => navigator.clipboard.writeText("from here: Привет 😀"));
    await page.keyboard.press("Control+v");
    await agent.call("wait", { until: "text", value: "from here: Привет 😀", window: "Mousepad", timeout_s: 40 });
    await page.keyboard.type(" and back");
    await page.keyboard.press("Control+a");
    await page.keyboard.press("Control+c");
    const copied = () => page.evaluate(() => navigator.clipboard.readText());
    await eventually(async () => assert.equal(await copied(), "from here: Привет 😀 and back"));
  });

  await test("the keyboard alone leaves the screen, enters it, and hands it back", async () => {
    await page.keyboard.press("Shift+Escape");
    await page.keyboard.type("x");
    await page.keyboard.press("Enter");
    await page.keyboard.type("keys");
    await saved(page, "keys");
    await page.keyboard.press("Shift+Escape");
    await page.keyboard.press("Tab");
    await page.keyboard.type("All yours\n");
    assert.match(await agent.call("wait", { until: "job", job: "handoff" }), /All yours/);
  });

  await test("a phone taps, zooms and types", async () => {
    const small = await visit(await link("control"), phone);
    await live(small);
    assert.equal(await small.evaluate(() => document.documentElement.scrollWidth), 390);
    await button(small, "Take over").tap();
    await small.getByText("You have the screen").waitFor();
    await page.getByText("A guest has the screen").waitFor();

    const fingers = await small.context().newCDPSession(small);
    const [x, y] = await onPage(small, 10, 200);
    const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...xs: number[]) =>
      fingers.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((dx, id) => ({ x: x + dx, y, id })) });
    await touch("touchStart", 5, 45);
    await touch("touchMove", 5, 125);
    await touch("touchEnd");
    await eventually(async () => assert(((await small.locator(".flat").boundingBox())?.width ?? 0) > 1000));
    await small.touchscreen.tap(...(await placeOf(small, "menu", "Search")));
    await agent.call("wait", { until: "element", role: "menuitem", value: "Find and Replace", timeout_s: 40 });

    await button(small, "Keyboard").tap();
    await button(small, "Esc").tap();
    await eventually(async () => assert.equal((await verb("find", "name=Find and Replace")).elements.length, 0));
    // A phone's keyboard composes a word, and may then correct it.
    await fingers.send("Input.imeSetComposition", { text: "phoen", selectionStart: 5, selectionEnd: 5 });
    await fingers.send("Input.insertText", { text: "phone" });
    await button(small, "Ctrl").tap();
    await fingers.send("Input.insertText", { text: "s" });
    await printed("cat note.txt", "phone");
    await button(small, "Hand back").tap();
    await page.getByText("The screen is free").waitFor();
  });
}
