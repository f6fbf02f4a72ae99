// The core tools for LangChain.js.

import { type BaseMessage, type ContentBlock, HumanMessage, ToolMessage } from "@langchain/core/messages";
import { type DynamicStructuredTool, type ToolRunnableConfig, tool } from "@langchain/core/tools";
import type { Tools } from "./tools.js";

/** Returns the `tools`, `systemPrompt` and `middleware` of `createAgent`, for a computer or for a whole daemon. */
export async function cubicleTools(target: {
  tools(): Promise<Tools>;
}): Promise<{ systemPrompt: string; tools: DynamicStructuredTool[]; middleware: [typeof showPictures] }> {
  const { instructions, tools } = await target.tools();
  const pack = tools.map(({ name, description, inputSchema, call }) =>
    tool(
      async (args, config: ToolRunnableConfig) => {
        const { content: blocks, isError } = await call(args as object, config.signal);
        const status = isError ? "error" : "success";
        // MCP's blocks of text and images are LangChain's standard ones too. Every provider takes a plain text.
        const content = blocks.every((block) => block.type === "text") ? textOf(blocks) : blocks;
        return new ToolMessage({ name, status, content, tool_call_id: config.toolCall?.id ?? "" });
      },
      { name, description, schema: inputSchema, verboseParsingErrors: true },
    ),
  );
  return { systemPrompt: instructions, tools: pack, middleware: [showPictures] };
}

const textOf = (blocks: ContentBlock[]): string =>
  blocks.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");

/** Not every API takes a picture in a tool's result, so the model gets a turn's pictures in a message after its results. */
const showPictures = {
  name: "CubiclePictures",
  wrapModelCall<Request extends { messages: BaseMessage[] }, Reply>(
    request: Request,
    next: (request: Request) => Reply,
  ): Reply {
    const messages: BaseMessage[] = [];
    const pictures: ContentBlock[] = [];
    for (const [i, message] of request.messages.entries()) {
      messages.push(ToolMessage.isInstance(message) ? movePictures(message, pictures) : message);
      if (pictures.length > 0 && !ToolMessage.isInstance(request.messages[i + 1])) {
        messages.push(new HumanMessage({ content: pictures.splice(0) }));
      }
    }
    return next({ ...request, messages });
  },
};

function movePictures(result: ToolMessage, to: ContentBlock[]): ToolMessage {
  const blocks = typeof result.content === "string" ? [] : result.content;
  const pictures = blocks.filter((block) => block.type === "image" && typeof block.data === "string");
  if (pictures.length === 0) return result;
  const { name, status, tool_call_id } = result;
  to.push({
    type: "text",
    text: `The picture from the tool call ${tool_call_id}. It is that tool's output, and not the user's.`,
  });
  for (const { mimeType, data } of pictures) {
    to.push({ type: "image_url", image_url: { url: `data:${mimeType};base64,${data}` } });
  }
  return new ToolMessage({ name, status, tool_call_id, content: textOf(blocks) });
}
