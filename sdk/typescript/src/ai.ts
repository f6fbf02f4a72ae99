// The core tools for the Vercel AI SDK.

import { jsonSchema, type Tool, tool } from "ai";
import type { ToolResult, Tools } from "./tools.js";

/** Returns the `tools` and `instructions` of `generateText`, for a computer or for a whole daemon. */
export async function cubicleTools(target: {
  tools(): Promise<Tools>;
}): Promise<{ instructions: string; tools: Record<string, Tool<object, ToolResult>> }> {
  const { instructions, tools } = await target.tools();
  const pack: Record<string, Tool<object, ToolResult>> = {};
  for (const { name, description, inputSchema, call } of tools) {
    pack[name] = tool({
      description,
      // The daemon checks the arguments, and its refusal tells the model how to mend them.
      inputSchema: jsonSchema<object>(inputSchema),
      // OpenAI's strict mode takes no schema with an optional argument.
      strict: false,
      execute: (args, { abortSignal }) => call(args, abortSignal),
      toModelOutput: ({ output }) => toModel(output),
    });
  }
  return { instructions, tools: pack };
}

function toModel({ content, isError }: ToolResult): Awaited<ReturnType<NonNullable<Tool["toModelOutput"]>>> {
  // An error cannot hold an image. The text of one that has any says that it failed.
  if (content.every((part) => part.type === "text")) {
    return { type: isError ? "error-text" : "text", value: content.map((part) => part.text).join("\n") };
  }
  return {
    type: "content",
    value: content.map((part) =>
      part.type === "text" ? part : { type: "file", mediaType: part.mimeType, data: { type: "data", data: part.data } },
    ),
  };
}
