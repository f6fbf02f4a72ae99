// The main job, done as an agent would do it, through the official TypeScript SDK.
// It prints each call and its answer.
import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";

const [binary, fileName, letter] = process.argv.slice(2);
assert(binary && fileName && letter, "usage: mainjob BINARY FILE-NAME TEXT");

const client = new Client({ name: "mainjob", version: "1" });

async function call(name: string, args: Record<string, unknown>): Promise<string> {
  const result = CallToolResultSchema.parse(await client.callTool({ name, arguments: args }));
  const text = result.content.map((part) => (part.type === "text" ? part.text : "")).join("");
  console.log(`> ${name} ${JSON.stringify(args)}\n${text}\n`);
  assert(!result.isError, `${name} failed`);
  return text;
}

/** Returns the ref in front of a label such as `button "Save"`. */
function ref(outline: string, label: string): string {
  const found = [...outline.matchAll(/\[(e\d+)\] (?=(.*))/g)].find((match) => match[2]?.startsWith(label));
  assert(found?.[1], `there is no ${label} in that answer`);
  return found[1];
}

function waitFor(role: string, name: string): Promise<string> {
  return call("wait", { until: "element", role, value: name });
}

await client.connect(
  new StdioClientTransport({ command: binary, args: ["mcp"], env: process.env as Record<string, string> }),
);
try {
  // The SDK checks each tool's schema. The first call then has to make the computer.
  const { tools } = await client.listTools();
  assert(tools.some((tool) => tool.name === "open"));

  const editor = await call("open", { target: "mousepad" });
  await call("type", { ref: ref(editor, "textbox"), text: letter });

  await call("click", { ref: ref(editor, 'menu "File"') });
  await call("click", { ref: ref(await waitFor("menuitem", "Save As"), 'menuitem "Save As..."') });
  await call("wait", { until: "window", value: "Save As" });
  const dialog = await call("look", { window: "Save As" });
  await call("type", { ref: ref(dialog, 'textbox "Name:"'), text: fileName, clear: true });
  const save = ref(dialog, 'button "Save"');
  await call("wait", { until: "enabled", ref: save });
  await call("click", { ref: save });
  await call("wait", { until: "window", value: `/workspace/${fileName} - Mousepad` });

  await call("open", { target: "thunar" });
  await call("wait", { until: "element", window: "Thunar", role: "cell", value: fileName });
  const file = ref(await call("look", { window: "Thunar" }), `cell "${fileName}"`);
  await call("click", { ref: file });
  assert.match(await call("look", { ref: file }), /selected/);

  const picture = CallToolResultSchema.parse(
    await client.callTool({ name: "look", arguments: { show: "screenshot" } }),
  );
  const image = picture.content.find((part) => part.type === "image");
  assert.equal(Buffer.from(image?.data ?? "", "base64").toString("latin1", 1, 4), "PNG");

  assert((await call("read_file", { path: fileName })).includes(letter));
  const [encoded = ""] = (await call("read_file", { path: fileName, encoding: "base64" })).split("\n");
  assert.deepEqual(Buffer.from(encoded, "base64"), Buffer.from(letter));
} finally {
  await client.close();
}
