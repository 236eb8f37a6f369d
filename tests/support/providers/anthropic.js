// Anthropic's Messages API, after the types of npm @anthropic-ai/sdk.
import assert from "node:assert/strict";

import { halves, hasKeys, isOneOf, serverSent, signatureFor } from "./shape.js";

function readBlocks(blocks, message) {
  assert.ok(blocks.length > 0, "content must not be empty");
  for (const block of blocks) {
    if (block.type === "text") {
      hasKeys(block, "type text", "cache_control citations");
      assert.ok(block.text.trim(), "text blocks must not be blank");
      message.text += block.text;
    } else if (block.type === "thinking") {
      hasKeys(block, "type thinking signature");
      message.signature = block.signature;
    } else if (block.type === "tool_use") {
      hasKeys(block, "type id name input", "cache_control caller");
      assert.match(block.id, /^[\w-]+$/);
      message.calls.push({ id: block.id, name: block.name, arguments: block.input });
    } else if (block.type === "tool_result") {
      hasKeys(block, "type tool_use_id", "content is_error cache_control");
      const { text, media } = readBlocks(block.content, { text: "", media: [] });
      message.results.push({ id: block.tool_use_id, text, media, isError: block.is_error });
    } else {
      hasKeys(block, "type source", "cache_control");
      hasKeys(block.source, "type media_type data");
      isOneOf(block.source.media_type, block.type === "document" ? "application/pdf" : "image/png image/jpeg image/gif image/webp");
      message.media.push(block.source.data);
    }
  }
  return message;
}

const usage = { input_tokens: 50, cache_read_input_tokens: 40, cache_creation_input_tokens: 10, output_tokens: 7 };

function whole({ text, calls, refusal, isCut }) {
  const content = [
    { type: "thinking", thinking: "Hm.", signature: signatureFor(calls) },
    { type: "text", text, citations: null },
    ...calls.map(({ id, name, arguments: input }) => ({ type: "tool_use", id, name, input })),
  ];
  const stop_reason = (refusal && "refusal") || (isCut && "max_tokens") || (calls.length ? "tool_use" : "end_turn");
  const stop_details = refusal ? { type: "refusal", category: null, explanation: refusal } : null;
  return { id: "msg_1", type: "message", role: "assistant", content, stop_reason, stop_details, usage };
}

function blockEvents(block, index) {
  const [empty, deltas] = {
    thinking: () => [
      { thinking: "", signature: "" },
      [{ type: "thinking_delta", thinking: block.thinking }, { type: "signature_delta", signature: block.signature }],
    ],
    text: () => [{ text: "" }, halves(block.text).map((text) => ({ type: "text_delta", text }))],
    tool_use: () => [{ input: {} }, halves(JSON.stringify(block.input)).map((partial_json) => ({ type: "input_json_delta", partial_json }))],
  }[block.type]();
  return [
    { type: "content_block_start", index, content_block: { ...block, ...empty } },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
}

export const anthropic = {
  key: (headers) => headers["anthropic-version"] === "2023-06-01" && headers["x-api-key"],

  read(body, path) {
    assert.equal(path, "/v1/messages");
    hasKeys(body, "model max_tokens messages", "system stream tools thinking output_config");
    if (body.thinking) isOneOf(body.thinking.type, "adaptive disabled");
    if (body.output_config) isOneOf(body.output_config.effort, "low medium high xhigh max");
    assert.ok(JSON.stringify(body).split('"cache_control"').length <= 5, "at most 4 cache marks");
    for (const tool of body.tools ?? []) hasKeys(tool, "name input_schema", "description");
    return {
      model: body.model,
      system: body.system[0].text,
      streams: body.stream,
      maxTokens: body.max_tokens,
      effort: body.output_config?.effort ?? body.thinking?.type,
      tools: (body.tools ?? []).map(({ name, input_schema }) => ({ name, schema: input_schema })),
      messages: body.messages.map(({ role, content }) => {
        isOneOf(role, "user assistant");
        return readBlocks(content, { role, text: "", calls: [], results: [], media: [] });
      }),
    };
  },

  whole,
  events(answer) {
    const { content, stop_reason, stop_details, ...message } = whole(answer);
    return [
      { type: "message_start", message: { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } } },
      { type: "ping" },
      ...content.flatMap(blockEvents),
      { type: "message_delta", delta: { stop_reason, stop_details }, usage: { input_tokens: null, output_tokens: 7 } },
      { type: "message_stop" },
    ].map((event) => serverSent(event, event.type));
  },
  error: (message) => ({ type: "error", error: { type: "api_error", message } }),
  streamError: (message) => serverSent(anthropic.error(message), "error"),
  models: ([first, ...rest], query) =>
    query.get("after_id") === first
      ? { data: rest.map((id) => ({ id })), has_more: false }
      : { data: [{ id: first }], has_more: true, last_id: first },
};
