// Google's generateContent API, after the types of npm @google/genai.
import assert from "node:assert/strict";

import { halves, hasKeys, isOneOf, serverSent, signatureFor } from "./shape.js";

function readContent({ role, parts }) {
  isOneOf(role, "user model");
  assert.ok(parts.length > 0, "parts must not be empty");
  const message = { role: role === "model" ? "assistant" : role, text: "", calls: [], results: [], media: [] };
  for (const part of parts) {
    hasKeys(part, "", "text thought thoughtSignature inlineData functionCall functionResponse");
    if (!part.thought) message.text += part.text ?? "";
    if (part.inlineData) message.media.push(part.inlineData.data);
    if (part.functionCall) {
      hasKeys(part.functionCall, "name", "id args");
      assert.ok((message.signature ??= part.thoughtSignature), "the first call needs a thought signature");
      message.calls.push({ id: part.functionCall.id, name: part.functionCall.name, arguments: part.functionCall.args });
    }
    if (part.functionResponse) {
      hasKeys(part.functionResponse, "name response", "id parts");
      const { id, response, parts: pictures = [] } = part.functionResponse;
      const media = pictures.map(({ inlineData }) => inlineData.data);
      message.results.push({ id, text: response.output ?? response.error, isError: "error" in response, media });
    }
  }
  return message;
}

const usageMetadata = { promptTokenCount: 100, cachedContentTokenCount: 40, candidatesTokenCount: 4, thoughtsTokenCount: 3 };

const partsOf = ({ text, calls }) => [
  { text: "Hm.", thought: true },
  ...halves(text).map((half) => ({ text: half })),
  ...calls.map(({ id, name, arguments: args }, index) => ({
    functionCall: { id, name, args },
    ...(index === 0 && { thoughtSignature: signatureFor(calls) }),
  })),
];

function response(parts, answer) {
  const finishReason = answer && ((answer.refusal && "SAFETY") || (answer.isCut ? "MAX_TOKENS" : "STOP"));
  return { candidates: [{ content: { role: "model", parts }, finishReason }], usageMetadata };
}

export const gemini = {
  key: (headers) => headers["x-goog-api-key"],

  read(body, path) {
    const [, model, method] = /^\/v1\/models\/(.+):(generateContent|streamGenerateContent\?alt=sse)$/.exec(path);
    hasKeys(body, "contents", "systemInstruction generationConfig tools");
    hasKeys(body.generationConfig, "maxOutputTokens", "thinkingConfig");
    const level = body.generationConfig.thinkingConfig?.thinkingLevel;
    if (level) isOneOf(level, "MINIMAL LOW MEDIUM HIGH");
    const functions = body.tools?.[0].functionDeclarations ?? [];
    for (const declared of functions) hasKeys(declared, "name description parametersJsonSchema");
    return {
      model,
      system: body.systemInstruction.parts[0].text,
      streams: method !== "generateContent",
      maxTokens: body.generationConfig.maxOutputTokens,
      effort: level?.toLowerCase(),
      tools: functions.map(({ name, parametersJsonSchema }) => ({ name, schema: parametersJsonSchema })),
      messages: body.contents.map(readContent),
    };
  },

  whole: (answer) => response(partsOf(answer), answer),
  events: (answer) =>
    [...partsOf(answer).map((part) => response([part])), response([{ text: "" }], answer)].map((event) => serverSent(event)),
  error: (message) => ({ error: { code: 503, message, status: "UNAVAILABLE" } }),
  streamError: (message) => serverSent(gemini.error(message)),
  models([first, ...rest], query) {
    const listed = (name, method = "generateContent") => ({ name: `models/${name}`, supportedGenerationMethods: [method] });
    if (query.get("pageToken") === "a+b") return { models: rest.map((name) => listed(name)) };
    return { models: [listed(first), listed("embedder", "embedContent")], nextPageToken: "a+b" };
  },
};
