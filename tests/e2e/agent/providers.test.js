// Each wire format, against a strict mock of it.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";

import { startProvider } from "../../support/providers/mock.js";
import { startSite } from "../scripts/site.js";
import { newUser, pageData } from "./helpers.js";

const site = await startSite();
const looks = { text: "Looking.", calls: [["goto", { url: site.url("/") }], ["extract", { schema: '{"h":"h1"}' }], ["getUrl"]] };

const formats = {
  anthropic: { usage: "cached=80 cache_creation=20", efforts: ["disabled", "low", "xhigh"], sees: true },
  openai: { usage: "cached=80 cache_creation=20", efforts: ["none", "minimal", "xhigh"], sees: true },
  gemini: { usage: "cached=80 cache_creation=0", efforts: ["minimal", "minimal", "high"], sees: true },
  ollama: { usage: "cached=0 cache_creation=0", efforts: [false, "low", "high"], neverRefuses: true },
  openrouter: { usage: "cached=80 cache_creation=0", efforts: ["none", "minimal", "xhigh"] },
  mistral: { usage: "cached=80 cache_creation=0", efforts: ["none", "minimal", "xhigh"] },
};

// Together, because a broken stream is tried again after two seconds.
describe("wire formats", { concurrency: true }, () => {
  for (const [name, { usage, efforts, sees, neverRefuses }] of Object.entries(formats)) {
    describe(name, { concurrency: 1 }, () => {
      function assertParallelCalls(model) {
        const [, asked, answered] = model.requests[1].messages;
        assert.equal(asked.text, "Looking.");
        assert.equal(asked.signature, model.isUnsigned ? undefined : "signed-call00001");
        assert.deepEqual(answered.results.map(pageData), ["Navigated. HTTP 200 OK.", '{"h":"Ferry"}', site.url("/")]);
      }

      test("a task makes parallel calls, sends reasoning back and counts tokens", async (t) => {
        const model = await startProvider(t, name, [looks, "Färja ⛴"]);
        const { code, stdout, stderr } = await newUser().agent(["--task", "Read it"], { model });
        assert.deepEqual([code, stdout], [0, "Färja ⛴\n"], stderr);
        assert.ok(stderr.endsWith(`$usage prompt=200 completion=14 total=214 ${usage}\n`), stderr);
        const [{ model: asked, streams, maxTokens, effort }] = model.requests;
        assert.deepEqual([asked, streams, maxTokens, effort], ["mock-1", false, 4096, name === "mistral" ? "none" : "medium"]);
        assertParallelCalls(model);
      });

      test("the REPL streams the same", async (t) => {
        const model = await startProvider(t, name, [looks, "Färja ⛴"]);
        const { stdout, stderr } = await newUser().type(["Read it", "/usage"], { model });
        assert.equal(stdout, `Looking.\nFärja ⛴\nprompt=200 completion=14 total=214 ${usage}\n`, stderr);
        assert.equal(model.requests[0].streams, true);
        assertParallelCalls(model);
      });

      test("typed commands are in the history, and efforts are mapped", async (t) => {
        const model = await startProvider(t, name, ["Fine"]);
        const lines = ["/getEnv", "/effort none", "a", "/effort minimal", "b", "/effort xhigh", "c"];
        const { stderr } = await newUser().type(lines, { model });
        assert.deepEqual(model.requests.map(({ effort }) => effort), efforts, stderr);
        assert.equal(model.requests[0].messages[1].calls[0].name, "getEnv");
      });

      test("a broken stream is asked for again, and none of its calls run", async (t) => {
        const broken = (breaks) => ({ text: "Half an answer", calls: [["goto", { url: site.url("/never") }]], breaks });
        await Promise.all(
          ["drop", "end", "error"].map(async (how) => {
            const model = await startProvider(t, name, [broken(how), "Whole"]);
            const { stdout, stderr } = await newUser().type(["Go"], { model });
            assert.match(stdout, /(^|\n)Whole\n$/, how);
            assert.match(stderr, how === "error" ? /Overloaded; trying again in 2 s/ : /; trying again in 2 s/);
            assert.equal(model.requests[1].messages.length, 1);
          }),
        );
        assert.ok(!site.requests.some(({ url }) => url === "/never"));
      });

      test("an error names the provider's reason", async (t) => {
        const model = await startProvider(t, name, [{ status: 429 }, { status: 404, message: "No such model" }]);
        const { code, stdout, stderr } = await newUser().agent(["--task", "Go"], { model });
        assert.deepEqual([code, stdout, model.requests.length], [1, "", 2]);
        assert.match(stderr, new RegExp(`\\$usage prompt=0 .*\nskiff: ${name}: HTTP 404: No such model\n$`));
      });

      if (!neverRefuses)
        test("a refusal fails the turn, and stays out of the history", async (t) => {
          const model = await startProvider(t, name, [{ refusal: "Not that" }, "Fine"]);
          const { stdout, stderr } = await newUser().type(["Bad", "Good"], { model });
          assert.match(stderr, /the model refused: (Not that|SAFETY)/);
          assert.equal(stdout, "Fine\n");
          assert.deepEqual(model.requests[1].messages.map(({ text }) => text), ["Good"]);
        });

      test("a call that was cut short does not run, and a picture is shown where it can be", async (t) => {
        const cut = { calls: [["screenshot", { url: site.url("/second") }], ["goto", { url: site.url("/never") }]], isCut: true };
        const model = await startProvider(t, name, [cut, "Seen"]);
        const user = newUser();
        writeFileSync(join(user.home, "photo.PNG"), "pixels");
        const { code, stderr } = await user.agent(["--task", "Look", "-a", "photo.PNG"], { model });
        assert.equal(code, 0, stderr);
        const [prompt, , { results }] = model.requests[1].messages;
        assert.deepEqual(prompt.media, [btoa("pixels")]);
        if (sees) assert.match(atob(results[0].media[0]), /^.PNG/);
        else assert.match(results[0].text, /^pass `path`/);
        assert.match(results[1].text, /^Error: the call was cut short/);
      });

      test("--list-models prints every page, sorted", async (t) => {
        const { stdout, stderr } = await newUser().agent(["--list-models"], { model: await startProvider(t, name, []) });
        assert.equal(stdout, "alpha\nmid\nzeta\n", stderr);
      });
    });
  }
});
