// The tool packs, through the providers' own packages. Each one's `fetch` is replaced, so nothing is sent.

import assert from "node:assert/strict";
import { createOpenAI } from "@ai-sdk/openai";
import { Cubicle } from "@cubicle-computer/sdk";
import { cubicleTools as forAI } from "@cubicle-computer/sdk/ai";
import { cubicleTools as forLangChain } from "@cubicle-computer/sdk/langchain";
import { ChatAnthropic } from "@langchain/anthropic";
import { AIMessage, HumanMessage } from "@langchain/core/messages";
import { ChatOpenAI } from "@langchain/openai";
import { generateText } from "ai";
import { createAgent } from "langchain";

const pc = new Cubicle().computer();
let sent = "";
const fetch = async (_url: unknown, init?: RequestInit) => {
  sent = String(init?.body);
  return new Response("{}", { status: 400 });
};
const request = async (call: Promise<unknown>) => {
  sent = "";
  await assert.rejects(call);
  return JSON.parse(sent);
};
const png = /^data:image\/png;base64,iVBOR/;

const pack = await forLangChain(pc);
const calls = [
  { type: "tool_call" as const, id: "a", name: "look", args: { show: "screenshot", scale: 0.25 } },
  { type: "tool_call" as const, id: "b", name: "exec", args: { command: "echo $((6 * 7))" } },
];
const messages = [new HumanMessage("Go."), new AIMessage({ content: "", tool_calls: calls })];
for (const call of calls) messages.push(await pack.tools.find(({ name }) => name === call.name)?.invoke(call));
const ask = (model: ChatOpenAI | ChatAnthropic, parts = {}) =>
  request(createAgent({ model, ...pack, ...parts }).invoke({ messages }));
const openAI = { model: "gpt-5", apiKey: "none", maxRetries: 0, configuration: { fetch } };

{
  const { input } = await ask(new ChatOpenAI({ ...openAI, useResponsesApi: true }));
  const [look, exec, pictures] = input.slice(-3);
  assert.deepEqual([look.type, look.call_id, typeof look.output], ["function_call_output", "a", "string"]);
  assert.match(exec.output, /^42/);
  assert.match(pictures.content[1].image_url, png);
}
{
  const [look, exec, pictures] = (await ask(new ChatOpenAI({ ...openAI, useResponsesApi: false }))).messages.slice(-3);
  assert.deepEqual([look.role, look.tool_call_id, typeof look.content], ["tool", "a", "string"]);
  assert.match(exec.content, /^42/);
  assert.match(pictures.content[1].image_url.url, png);
}
{
  const model = new ChatAnthropic({
    model: "claude-sonnet-4-5",
    apiKey: "none",
    maxRetries: 0,
    clientOptions: { fetch },
  });
  const [results, pictures] = (await ask(model)).messages.slice(-2);
  assert.match(results.content[1].content, /^42/);
  assert.match(pictures.content[1].source.data, /^iVBOR/);
  const [look] = (await ask(model, { middleware: [] })).messages.at(-1).content;
  assert.match(look.content[1].source.data, /^iVBOR/);
}
{
  const model = createOpenAI({ apiKey: "none", fetch }).responses("gpt-5");
  const { tools } = await request(generateText({ model, ...(await forAI(pc)), prompt: "Go.", maxRetries: 0 }));
  assert.deepEqual([...new Set(tools.map(({ strict }: { strict: unknown }) => strict))], [false]);
}
