// A model provider on loopback that is strict about its wire format, and answers as a test tells it to.
import assert from "node:assert/strict";
import { json } from "node:stream/consumers";

import { listen } from "../../../scripts/static_server.js";
import { anthropic } from "./anthropic.js";
import { chat } from "./chat.js";
import { gemini } from "./gemini.js";
import { ollama } from "./ollama.js";
import { responses } from "./responses.js";

export const apiKey = "key-for-the-mock";

/** Each provider's wire format, and the variable that holds its key. */
export const providers = {
  anthropic: [anthropic, "ANTHROPIC_API_KEY"],
  gemini: [gemini, "GEMINI_API_KEY"],
  openai: [responses, "OPENAI_API_KEY"],
  huggingface: [chat(), "HF_TOKEN"],
  vercel: [chat(), "AI_GATEWAY_API_KEY"],
  mistral: [chat({ isMistral: true }), "MISTRAL_API_KEY"],
  openrouter: [chat(), "OPENROUTER_API_KEY"],
  openai_compatible: [chat(), "OPENAI_API_KEY"],
  ollama: [ollama],
  llama_cpp: [chat()],
};

function checkConversation({ messages, tools }) {
  assert.equal(messages[0].role, "user", "the first message must be the user's");
  assert.notEqual(messages.at(-1).role, "assistant", "the last message must not be the model's");
  for (const { schema } of tools) assert.equal(schema.type, "object");
  for (const [index, { results }] of [...messages, { results: [] }].entries()) {
    const asked = messages[index - 1]?.calls ?? [];
    assert.deepEqual(results.map(({ id }) => id), asked.map(({ id }) => id), "each call needs its result next");
    assert.ok(tools.length > 0 || asked.length === 0, "calls need tools");
  }
}

/**
 * `think(request)` gives each answer: text, or `{text, calls: [[name, arguments]], refusal, isCut}`; or a fault:
 * `{status, message, retryAfter}`, `{breaks: "drop" | "end" | "error"}`, `{stalls: true}`. An array is a list of
 * answers, whose last one repeats. `requests` has what arrived, in one shape for all providers.
 */
export async function startProvider(t, name, think) {
  const [wire, keyVariable] = providers[name];
  const requests = [];
  const next = Array.isArray(think) ? () => think[Math.min(requests.length, think.length) - 1] : think;
  let callCount = 0;

  function sendJson(response, status, body, headers) {
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
  }
  const refuse = (response, status, message, headers) =>
    sendJson(response, status, wire.error?.(message) ?? { error: { message } }, headers);

  function answer(response, request, given) {
    const { status, message = "Try later", retryAfter = 0, breaks, stalls, ...said } = typeof given === "string" ? { text: given } : given;
    if (stalls) return;
    if (status) return refuse(response, status, message, retryAfter === null ? {} : { "retry-after": retryAfter });
    const calls = (said.calls ?? []).map(([name, values = {}]) => ({
      id: `call${String(++callCount).padStart(5, "0")}`,
      name,
      arguments: values,
      text: typeof values === "string" ? values : JSON.stringify(values),
    }));
    const full = { text: "", ...said, calls };
    if (!request.streams) return breaks ? response.destroy() : sendJson(response, 200, wire.whole(full));
    const events = wire.events(full, request.body);
    const sent = breaks ? events.slice(0, -2) : events;
    if (breaks === "error") sent.push(wire.streamError("Overloaded"));
    response.writeHead(200, { "content-type": wire.streamType ?? "text/event-stream" });
    // Parts end anywhere, even inside a character.
    const bytes = Buffer.from(sent.join(""));
    for (let at = 0; at < bytes.length; at += 61) response.write(bytes.subarray(at, at + 61));
    if (breaks === "drop") response.write("\n", () => response.destroy());
    else response.end();
  }

  const server = await listen(async (incoming, response, url) => {
    const key = wire.key ? wire.key(incoming.headers) : incoming.headers.authorization?.replace("Bearer ", "");
    if (key !== (keyVariable && apiKey)) return refuse(response, 401, `Incorrect API key: ${key}`);
    const models = ["zeta", "alpha", "mid"];
    if (url.pathname === "/v1/models")
      return sendJson(response, 200, wire.models?.(models, url.searchParams) ?? { data: models.map((id) => ({ id })) });
    try {
      assert.equal(incoming.headers["content-type"], "application/json");
      const body = await json(incoming);
      const request = { ...wire.read(body, incoming.url), body, headers: incoming.headers };
      checkConversation(request);
      requests.push(request);
      answer(response, request, next(request));
    } catch (error) {
      refuse(response, 400, `the mock says: ${error.message}`);
    }
  });
  t.after(server.close);

  const baseUrl = `${server.origin}/v1`;
  return {
    requests,
    baseUrl,
    isUnsigned: wire.isUnsigned,
    args: ["--provider", name, "--base-url", baseUrl, "--model", "mock-1"],
    env: keyVariable ? { [keyVariable]: apiKey } : {},
  };
}
