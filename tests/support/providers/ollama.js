// Ollama's chat API, after the types of npm ollama. Its calls have no ids, so results go by order.
import assert from "node:assert/strict";

import { halves, hasKeys, isOneOf, signatureFor } from "./shape.js";

function readMessages(given) {
  const messages = [];
  for (const entry of given) {
    hasKeys(entry, entry.role === "tool" ? "role content tool_name" : "role content", "thinking images tool_calls");
    const { role, content: text, images: media = [], thinking: signature } = entry;
    const calls = (entry.tool_calls ?? []).map((call) => ({ id: call.function.name, ...call.function }));
    if (role !== "tool") messages.push({ role, text, calls, results: [], media, signature });
    else if (messages.at(-1).role !== role) messages.push({ role, text: "", calls, results: [], media });
    if (role === "tool") messages.at(-1).results.push({ id: entry.tool_name, text, media: [] });
  }
  return messages;
}

const callsOf = (calls) => calls.map(({ name, arguments: values }) => ({ function: { name, arguments: values } }));
const ending = ({ isCut }) => ({ done: true, done_reason: isCut ? "length" : "stop", prompt_eval_count: 100, eval_count: 7 });
const line = (value) => `${JSON.stringify(value)}\n`;

export const ollama = {
  streamType: "application/x-ndjson",

  read(body, path) {
    assert.equal(path, "/api/chat");
    hasKeys(body, "model messages stream", "tools think options");
    if ("think" in body) isOneOf(String(body.think), "true false low medium high");
    const [system, ...messages] = body.messages;
    return {
      model: body.model,
      system: system.content,
      streams: body.stream,
      maxTokens: body.options.num_predict,
      effort: body.think,
      tools: (body.tools ?? []).map((tool) => ({ name: tool.function.name, schema: tool.function.parameters })),
      messages: readMessages(messages),
    };
  },

  whole: (answer) => ({
    message: { role: "assistant", content: answer.text, thinking: signatureFor(answer.calls), tool_calls: callsOf(answer.calls) },
    ...ending(answer),
  }),
  events: (answer) => [
    ...[
      { content: "", thinking: signatureFor(answer.calls) },
      ...halves(answer.text).map((content) => ({ content })),
      ...callsOf(answer.calls).map((call) => ({ content: "", tool_calls: [call] })),
    ].map((message) => line({ message: { role: "assistant", ...message }, done: false })),
    line({ message: { role: "assistant", content: "" }, ...ending(answer) }),
  ],
  error: (message) => ({ error: message }),
  streamError: (message) => line({ error: message }),
};
