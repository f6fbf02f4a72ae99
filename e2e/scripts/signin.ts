// A Playwright script as it is written for any browser that has a DevTools address.
import { chromium } from "playwright-core";

const browser = await chromium.connectOverCDP(process.env.CUBICLE_CDP_URL ?? "");
const page = browser.contexts()[0]?.pages()[0];
if (!page) throw new Error("the browser has no page");
await page.goto("http://localhost:8000/");
await page.getByLabel("User").fill("ada");
await page.getByLabel("Password").fill("correct horse&1");
await page.getByRole("button", { name: "Sign in" }).click();
await page.getByRole("heading", { name: "Hello, ada" }).waitFor();
await browser.close();
