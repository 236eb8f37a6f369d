// OpenAI's Responses API, after the types of npm openai.
import assert from "node:assert/strict";

import { halves, hasKeys, isOneOf, serverSent, signatureFor } from "./shape.js";

function readContent(content) {
  if (typeof content === "string") return { text: content, media: [] };
  const fields = {
    input_text: "type text",
    output_text: "type text annotations",
    input_image: "type detail image_url",
    input_file: "type filename file_data",
  };
  for (const part of content) hasKeys(part, fields[part.type]);
  const media = content.flatMap((part) => (part.image_url ?? part.file_data)?.split(";base64,")[1] ?? []);
  return { text: content.map((part) => part.text ?? "").join(""), media };
}

function readItems(items) {
  const messages = [];
  for (const item of items) {
    const role = item.type === "function_call_output" ? "tool" : (item.role ?? "assistant");
    if (role === "user" || messages.at(-1)?.role !== role) messages.push({ role, text: "", calls: [], results: [], media: [] });
    const message = messages.at(-1);
    if (item.type === "reasoning") {
      hasKeys(item, "type id summary encrypted_content");
      message.signature = item.encrypted_content;
    } else if (item.type === "function_call") {
      hasKeys(item, "type call_id name arguments", "id status");
      message.calls.push({ id: item.call_id, name: item.name, arguments: item.arguments });
    } else if (role === "tool") {
      hasKeys(item, "type call_id output");
      message.results.push({ id: item.call_id, ...readContent(item.output) });
    } else {
      hasKeys(item, "role content", "type id status");
      Object.assign(message, readContent(item.content));
    }
  }
  return messages;
}

function whole({ text, calls, refusal, isCut }) {
  const content = [refusal ? { type: "refusal", refusal } : { type: "output_text", text, annotations: [] }];
  return {
    object: "response",
    status: isCut ? "incomplete" : "completed",
    error: null,
    incomplete_details: isCut ? { reason: "max_output_tokens" } : null,
    output: [
      { type: "reasoning", id: "rs_1", summary: [], encrypted_content: signatureFor(calls) },
      ...(text || refusal ? [{ type: "message", id: "msg_1", role: "assistant", status: "completed", content }] : []),
      ...calls.map((call) => ({ type: "function_call", id: `fc_${call.id}`, call_id: call.id, name: call.name, arguments: call.text })),
    ],
    usage: { input_tokens: 100, input_tokens_details: { cached_tokens: 40, cache_write_tokens: 10 }, output_tokens: 7 },
  };
}

export const responses = {
  read(body, path) {
    assert.equal(path, "/v1/responses");
    hasKeys(body, "model input", "instructions max_output_tokens stream store tools reasoning include prompt_cache_key");
    if (body.reasoning) isOneOf(body.reasoning.effort, "none minimal low medium high xhigh max");
    for (const tool of body.tools ?? []) hasKeys(tool, "type name parameters strict", "description");
    return {
      model: body.model,
      system: body.instructions,
      streams: body.stream,
      maxTokens: body.max_output_tokens,
      effort: body.reasoning?.effort,
      tools: (body.tools ?? []).map(({ name, parameters }) => ({ name, schema: parameters })),
      messages: readItems(body.input),
    };
  },

  whole,
  events: (answer) =>
    [
      { type: "response.created", response: { status: "in_progress", output: [], error: null } },
      ...halves(answer.text).map((delta) => ({ type: "response.output_text.delta", delta })),
      { type: answer.isCut ? "response.incomplete" : "response.completed", response: whole(answer) },
    ].map((event) => serverSent(event, event.type)),
  streamError: (message) => serverSent({ type: "error", code: "server_error", message, param: null }, "error"),
};
