// The tool packs, under the real libraries and their scripted models. The test checks what reached the screen.

import assert from "node:assert/strict";
import { Cubicle } from "@cubicle-computer/sdk";
import { cubicleTools as forAI } from "@cubicle-computer/sdk/ai";
import { cubicleTools as forLangChain } from "@cubicle-computer/sdk/langchain";
import { AIMessage, ToolMessage } from "@langchain/core/messages";
import { fakeModel } from "@langchain/core/testing";
import { generateText, isStepCount } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { createAgent } from "langchain";

const pc = new Cubicle().computer();

/** One turn. The first call is slow, so the input stays in order only if the calls do. */
const turn = (word: string, x: number, y: number) => [
  { name: "exec", args: { command: `sleep 0.2; echo ${word} > pack; seq 100000` } },
  { name: "read_file", args: { path: "pack" } },
  { name: "click", args: { x, y } },
  { name: "type", args: { text: word } },
  { name: "look", args: { show: "screenshot", scale: 0.25 } },
  { name: "read_file", args: { path: "missing" } },
];
const widthOf = (png: unknown) => Buffer.from(png as string, "base64").readUInt32BE(16);

{
  const usage = {
    inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
    outputTokens: { total: 1, text: 1, reasoning: 0 },
  };
  const calls = turn("ai", 300, 400).map(({ name, args }, i) => ({
    type: "tool-call" as const,
    toolCallId: `c${i}`,
    toolName: name,
    input: JSON.stringify(args),
  }));
  const model = new MockLanguageModelV4({
    doGenerate: [
      { content: calls, finishReason: { unified: "tool-calls", raw: "" }, usage, warnings: [] },
      { content: [{ type: "text", text: "Done." }], finishReason: { unified: "stop", raw: "" }, usage, warnings: [] },
    ],
  });
  const { text } = await generateText({ model, ...(await forAI(pc)), stopWhen: isStepCount(30), prompt: "Go." });
  assert.equal(text, "Done.");

  const { tools = [], prompt = [] } = model.doGenerateCalls[1] ?? {};
  const schemas = new Map(tools.map((tool) => [tool.name, tool.type === "function" ? tool.inputSchema : undefined]));
  assert.deepEqual([schemas.size, schemas.has("computer"), schemas.get("key")?.required], [22, false, ["keys"]]);
  assert.equal(schemas.get("click")?.properties?.computer, undefined);
  assert.match(JSON.stringify(prompt[0]), /"system".*computer of your own/);
  const answers = prompt.at(-1);
  assert.ok(answers?.role === "tool");
  const [long, file, , , look, missing] = answers.content.map((part) => part.type === "tool-result" && part.output);
  assert.ok(long && long.type === "text" && long.value.length < 12_000 && long.value.includes("100000"));
  assert.ok(file && file.type === "text" && file.value.startsWith("ai\n"));
  assert.ok(missing && missing.type === "error-text" && missing.value.startsWith("not_found: "));
  const image = look && look.type === "content" && look.value[1];
  assert.ok(image && image.type === "file" && image.mediaType === "image/png" && image.data.type === "data");
  assert.equal(widthOf(image.data.data), 640);
}

{
  const model = fakeModel()
    .respondWithTools(turn("lc", 500, 600))
    .respond(new AIMessage("Done."));
  const agent = createAgent({ model, ...(await forLangChain(pc)) });
  const { messages } = await agent.invoke({ messages: [{ role: "user", content: "Go." }] });
  assert.equal(messages.at(-1)?.text, "Done.");

  const seen = model.calls[1]?.messages ?? [];
  assert.match(seen[0]?.text ?? "", /computer of your own/);
  const [, file, , , , missing] = seen.filter((message) => ToolMessage.isInstance(message));
  assert.ok(file?.status === "success" && file.text.startsWith("lc\n"));
  assert.ok(missing?.status === "error" && missing.text.startsWith("not_found: "));
  assert.equal(widthOf(/image\/png;base64,([^"]+)/.exec(JSON.stringify(seen.at(-1)?.content))?.[1]), 640);
}

// Advice must not leave a model looking for the tool that one computer's pack lacks.
const office = async (target: Pick<Cubicle, "tools">) =>
  JSON.stringify(await (await target.tools()).tools.find(({ name }) => name === "open")?.call({ target: "localc" }));
assert.match(await office(pc), /office bundle.*You have no tool named computer/);
assert.match(await office(new Cubicle()), /call computer with action=install and bundle=office\.?"/);

// A model is not the operator, even with the operator's token.
const { tools } = await new Cubicle({ token: process.env.OPERATOR_TOKEN }).tools();
for (const { name, inputSchema } of tools) assert.ok(inputSchema.properties.computer, `${name} cannot be aimed`);
const launch = { action: "launch", folders: [`${process.env.FOLDER}:/host`] };
const mounted = await tools.find((tool) => tool.name === "computer")?.call(launch);
assert.match(JSON.stringify(mounted), /permission_denied.*"isError":true/);
