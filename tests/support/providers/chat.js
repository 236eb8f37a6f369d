// Chat Completions, after the types of npm openai and, where it differs, npm @mistralai/mistralai.
import assert from "node:assert/strict";

import { halves, hasKeys, isOneOf, serverSent, signatureFor } from "./shape.js";

function readMessages(given, isMistral) {
  const messages = [];
  for (const entry of given) {
    const { role, content } = entry;
    isOneOf(role, "user assistant tool");
    assert.ok(!(role === "user" && messages.at(-1)?.role === "tool"), "unexpected role 'user' after role 'tool'");
    if (role !== "tool" || messages.at(-1)?.role !== role) messages.push({ role, text: "", calls: [], results: [], media: [] });
    const message = messages.at(-1);
    hasKeys(entry, role === "tool" ? "role content tool_call_id" : "role content", isMistral ? "tool_calls" : "tool_calls reasoning_content");
    message.signature = entry.reasoning_content;
    if (role === "tool") message.results.push({ id: entry.tool_call_id, text: content, media: [] });
    else message.text = content[0]?.text ?? content;
    for (const part of Array.isArray(content) ? content.slice(1) : []) {
      hasKeys(part, `type ${part.type}`);
      const value = part[part.type];
      message.media.push((value.url ?? value.file_data ?? value.data ?? value).split(",").at(-1));
    }
    for (const call of entry.tool_calls ?? []) {
      hasKeys(call, "id type function");
      if (isMistral) assert.match(call.id, /^[a-zA-Z0-9]{9}$/);
      message.calls.push({ id: call.id, name: call.function.name, arguments: JSON.parse(call.function.arguments) });
    }
  }
  return messages;
}

const usage = { prompt_tokens: 100, completion_tokens: 7, total_tokens: 107, prompt_tokens_details: { cached_tokens: 40 } };
const finishReason = ({ calls, isCut }) => (isCut && "length") || (calls.length ? "tool_calls" : "stop");

export function chat({ isMistral = false } = {}) {
  const reasoning = (calls) => (isMistral ? {} : { reasoning_content: signatureFor(calls) });
  // Mistral's reasoning models answer in chunks.
  const contentOf = (text) =>
    isMistral ? [{ type: "thinking", thinking: [{ type: "text", text: "Hm." }] }, { type: "text", text }] : text;
  return {
    isUnsigned: isMistral,
    read(body, path) {
      assert.equal(path, "/v1/chat/completions");
      hasKeys(body, "model messages", `max_tokens stream tools reasoning_effort ${isMistral ? "" : "max_completion_tokens stream_options"}`);
      if (body.reasoning_effort) isOneOf(body.reasoning_effort, "none minimal low medium high xhigh");
      const [system, ...messages] = body.messages;
      assert.equal(system.role, "system");
      for (const tool of body.tools ?? []) hasKeys(tool.function, "name parameters", "description");
      return {
        model: body.model,
        system: system.content,
        streams: body.stream,
        maxTokens: body.max_tokens ?? body.max_completion_tokens,
        effort: body.reasoning_effort,
        tools: (body.tools ?? []).map((tool) => ({ name: tool.function.name, schema: tool.function.parameters })),
        messages: readMessages(messages, isMistral),
      };
    },

    whole(answer) {
      const { text, calls, refusal = null } = answer;
      const tool_calls = calls.map(({ id, name, text }) => ({ id, type: "function", function: { name, arguments: text } }));
      const message = { role: "assistant", content: text ? contentOf(text) : null, refusal, tool_calls, ...reasoning(calls) };
      return { choices: [{ index: 0, message, finish_reason: finishReason(answer) }], usage };
    },

    events(answer, body) {
      const { text, calls, refusal } = answer;
      // The calls' arguments are interleaved.
      const argumentHalf = (half) =>
        calls.map((call, index) => ({ tool_calls: [{ index, function: { arguments: halves(call.text)[half] } }] }));
      const deltas = [
        { role: "assistant", refusal, ...reasoning(calls) },
        ...halves(text).map((half) => ({ content: contentOf(half) })),
        ...calls.map(({ id, name }, index) => ({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] })),
        ...argumentHalf(0),
        ...argumentHalf(1),
      ];
      return [
        ": keep-alive\n\n",
        ...deltas.map((delta) => serverSent({ choices: [{ index: 0, delta, finish_reason: null }], usage: null })),
        serverSent({ choices: [{ index: 0, delta: {}, finish_reason: finishReason(answer) }] }),
        `${isMistral || body.stream_options?.include_usage ? serverSent({ choices: [], usage }) : ""}data: [DONE]\n\n`,
      ];
    },
    streamError: (message) => serverSent({ error: { message } }),
  };
}
