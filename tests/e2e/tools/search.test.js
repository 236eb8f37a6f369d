// The four providers, as mocks behind SKIFF_SEARCH_URL.
import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { after, beforeEach, test } from "node:test";

import { startMcp } from "../../support/mcp.js";
import { startServer } from "../../support/server.js";

const query = 'ferry & "bike" é';
const url = "https://ferry.test/";
const providers = {
  brave: {
    path: `/brave/res/v1/web/search?q=${encodeURIComponent(query)}&count=10&text_decorations=false`,
    headers: { "x-subscription-token": "k-brave", accept: "application/json" },
    hits: { type: "search", web: { results: [{ title: "Ferry", url, description: "Two\nlines" }] } },
    empty: { type: "search" },
  },
  tavily: {
    path: "/tavily/search",
    headers: { authorization: "Bearer k-tavily", "content-type": "application/json" },
    body: { query, max_results: 10 },
    hits: { answer: null, results: [{ title: "Ferry", url, content: "Two\nlines" }] },
  },
  exa: {
    path: "/exa/search",
    headers: { "x-api-key": "k-exa" },
    body: { query, numResults: 10, contents: { highlights: { maxCharacters: 500 } } },
    hits: { results: [{ title: "Ferry", url, highlights: ["Two\nlines", "More"] }] },
  },
  keenable: {
    path: "/keenable/v1/search",
    headers: { "x-api-key": "k-keenable", "x-keenable-title": "skiff" },
    body: { query, max_results: 10, snippet_max_length: 500 },
    hits: { results: [{ title: "Ferry", url, snippet: "Two\nlines" }] },
  },
};

let answers;
let asked;
beforeEach(() => ([answers, asked] = [{}, []]));

async function answer(request, response) {
  const provider = request.url.split("/")[1];
  asked.push({ provider, path: request.url, headers: request.headers, body: await text(request) });
  const reply = answers[provider] ?? 500;
  if (typeof reply === "number") response.writeHead(reply).end("{}");
  else if (reply !== "stall") response.end(typeof reply === "string" ? reply : JSON.stringify(reply));
}
const paths = [...Object.values(providers).map(({ path }) => path.split("?")[0]), "/keenable/v1/search/public"];
const server = await startServer({ routes: Object.fromEntries(paths.map((path) => [path, answer])) });
after(() => server.close());

async function start(context, names, args) {
  const keys = names.map((name) => [`${name.toUpperCase()}_API_KEY`, `k-${name}`]);
  const mcp = await startMcp({ args, env: { ...Object.fromEntries(keys), SKIFF_SEARCH_URL: server.origin } });
  context.after(() => mcp.close());
  return async (extra) => (await mcp.call("search", { query, ...extra })).text;
}

for (const [name, provider] of Object.entries(providers)) {
  test(`${name} gets its own request, and its hits and empty replies are read`, async (context) => {
    const search = await start(context, [name]);
    answers[name] = provider.hits;
    assert.equal(await search(), `1. **Ferry** — ${url}\n   Two lines\n\n`);
    const [{ path, headers, body }] = asked;
    assert.deepEqual([path, body ? JSON.parse(body) : undefined], [provider.path, provider.body]);
    assert.partialDeepStrictEqual(headers, provider.headers);
    answers[name] = provider.empty ?? { results: [] };
    assert.equal(await search(), "No results.");
  });
}

test("each failure moves on to the next provider, and the last one is reported", async (context) => {
  const search = await start(context, Object.keys(providers));
  answers = { brave: 401, tavily: "stall", exa: "<html>", keenable: 429 };
  assert.equal(await search({ timeout: 2000 }), "keenable search failed: RateLimited (HTTP 429)");
  assert.deepEqual(asked.map(({ provider }) => provider), Object.keys(providers));
  answers = { brave: 429, tavily: { answer: "At nine", results: [{ title: "", url }] } };
  assert.equal(await search(), `**Answer:** At nine\n\n1. **${url}** — ${url}\n   \n\n`);
});

test("with no key the public endpoint is used, and blocked URLs are left out", async (context) => {
  const search = await start(context, [], ["--block-urls", "*ads.test*"]);
  answers.keenable = { results: [{ title: "Ad", url: "https://ads.test/" }, { title: "Ferry", url, snippet: "Hi" }] };
  assert.equal(await search(), `1. **Ferry** — ${url}\n   Hi\n\n`);
  assert.deepEqual([asked[0].path, asked[0].headers["x-api-key"]], ["/keenable/v1/search/public", undefined]);
  assert.match(await search({ query: " " }), /^InvalidParams/);
});
