// The terminal and the files.
import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { button, eventually, printed, sh, test } from "./rig";

export async function panels(page: Page): Promise<void> {
  await test("the terminal loads on demand, runs a shell and follows its size", async () => {
    const loaded = () => page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    assert.doesNotMatch(String(await loaded()), /terminal|desk/);
    await button(page, "Terminal").click();
    await page.getByText("agent@default").waitFor();
    await page.keyboard.type("stty size > /tmp/size; echo $((6 * 7))é | tee typed\n");
    await printed("cat typed", "42é\n");
    await page.locator(".xterm-rows").getByText("42é").waitFor();
    const size = await sh("cat /tmp/size");
    await page.setViewportSize({ width: 1360, height: 700 });
    await eventually(async () => {
      await page.keyboard.type("stty size > /tmp/next; mv /tmp/next /tmp/size\n");
      assert(Number.parseInt(await sh("cat /tmp/size"), 10) < Number.parseInt(size, 10));
    });
    await page.setViewportSize({ width: 1360, height: 900 });
    await page.evaluate(() => navigator.clipboard.writeText("echo pasted > typed"));
    await page.keyboard.press("Control+v");
    await page.locator(".xterm-rows").getByText("echo pasted").waitFor();
    await page.keyboard.press("Enter");
    await printed("cat typed", "pasted\n");
    await page.keyboard.type("exit\n");
    await button(page, "New shell").waitFor();
  });

  await test("files go up and come down whole, and none is replaced unasked", async () => {
    const [folder, name] = ["<b>in & out", "données #1 100%.bin"];
    const buffer = randomBytes(300_000);
    const upload = (buffer: Buffer) => page.locator("input[type=file]").setInputFiles({ name, mimeType: "", buffer });
    const sum = `sha256sum < '${folder}/${name}' | cut -c1-64`;
    await sh(`mkdir '${folder}'`);
    await button(page, "Files").click();
    await page.locator(".file", { hasText: folder }).click();
    await page.getByText("This folder is empty").waitFor();
    await upload(buffer);
    await printed(sum, `${createHash("sha256").update(buffer).digest("hex")}\n`);

    await upload(Buffer.from("newer"));
    await button(page, "Cancel").click();
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, `Download ${name}`).click()]);
    assert.equal(download.suggestedFilename(), name);
    assert(readFileSync(await download.path()).equals(buffer));
    await sh(`cd '${folder}'; mv '${name}' ../real; chmod 750 ../real; ln -s ../real '${name}'`);
    await upload(Buffer.from("newer"));
    await button(page, "Replace").click();
    await printed("cat real; stat -c ' %a' real", "newer 750\n");
    await button(page, "Cancel the upload").waitFor({ state: "hidden" });

    await page.route("**/files?*", () => {}, { times: 1 });
    await upload(Buffer.from("never"));
    await button(page, "Replace").click();
    await button(page, "Cancel the upload").click();
    await page.getByText("you cancelled it").waitFor();
    assert.equal(await sh("cat real"), "newer");

    await sh("chmod 0 real; cd '<b>'*; echo x > locked; chmod 0 locked");
    await button(page, "Download locked").click();
    await page.getByRole("alert").getByText("locked").waitFor();
  });

  await test("a file that is dropped goes up, but not a folder, nor unasked over one that is not listed", async () => {
    const here = mkdtempSync(join(tmpdir(), "cubicle-drop-"));
    const devtools = await page.context().newCDPSession(page);
    const drop = async (path: string) => {
      const { x = 0, y = 0 } = (await page.getByRole("navigation", { name: "Path" }).boundingBox()) ?? {};
      const data = { items: [], files: [path], dragOperationsMask: 1 };
      for (const type of ["dragEnter", "dragOver", "drop"] as const) {
        await devtools.send("Input.dispatchDragEvent", { type, x: x + 5, y: y + 5, data });
      }
    };
    const file = join(here, "zz");
    writeFileSync(file, "dropped");
    await sh("mkdir many");
    await button(page, "workspace").click();
    await page.locator(".file", { hasText: "many" }).click();
    await page.getByText("This folder is empty").waitFor();
    await drop(here);
    await page.getByText("A folder cannot be uploaded here").waitFor();
    await sh("mkdir many/zz");
    await drop(file);
    await page.getByText("a folder here is called zz").waitFor();
    await sh("rmdir many/zz");
    await drop(file);
    await page.locator(".file[data-kind=file]", { hasText: "zz" }).waitFor();
    assert.equal(await sh("ls many; cat many/zz"), "zz\ndropped");

    await sh("cd many; echo -n kept > zz; seq -f %0250g 7500 | xargs touch");
    await drop(file);
    await page.getByText("This folder already has zz.").waitFor();
    await button(page, "Cancel").click();
    assert.equal(await sh("cat many/zz; rm -r many"), "kept");
    rmSync(here, { recursive: true });
    await button(page, "Close the panel").click();
  });
}
