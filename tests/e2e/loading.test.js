// What the parser and fetch do that only the server can see.
import assert from "node:assert/strict";
import { test } from "node:test";

import { startServer } from "../support/server.js";
import { runSkiff } from "../support/skiff.js";

async function fetchMarkdown(t, routes) {
  const server = await startServer({ routes });
  t.after(() => server.close());
  const { code, stdout, stderr } = await runSkiff(["fetch", "--dump", "markdown", server.url("/page")]);
  assert.equal(code, 0, stderr);
  return { markdown: stdout, paths: server.requests.map((request) => request.url) };
}

test("later scripts are requested while an earlier one blocks, and only once", async (t) => {
  const secondRequested = Promise.withResolvers();
  const { markdown, paths } = await fetchMarkdown(t, {
    "/page": `<script src=/first.js></script><template><script src=/inert.js></script></template>
      <!-- <script src=/comment.js></script> --><script src=/second.js></script>`,
    "/first.js": (request, response) => secondRequested.promise.then(() => response.end("document.write('one')")),
    "/second.js": (request, response) => {
      secondRequested.resolve();
      response.end("document.write('two')");
    },
  });
  assert.match(markdown, /one\s+two/);
  assert.deepEqual(paths.filter((path) => path.endsWith(".js")).sort(), ["/first.js", "/second.js"]);
});

test("a script runs before the rest of its page has been sent", async (t) => {
  const scriptRan = Promise.withResolvers();
  const { markdown } = await fetchMarkdown(t, {
    "/page": async (request, response) => {
      response.writeHead(200, { "content-type": "text/html" });
      response.write("<meta charset=shift_jis><script>navigator.sendBeacon('/ran')</script><p>\x93", "latin1");
      await scriptRan.promise;
      response.end("\xFA\x96\x7B", "latin1");
    },
    "/ran": (request, response) => scriptRan.resolve(response.end()),
  });
  assert.match(markdown, /日本/);
});

test("a refused preflight keeps the request from being sent", async (t) => {
  const methods = [];
  const { markdown } = await fetchMarkdown(t, {
    "/page": `<body><script src=/resources/origins.js></script><script>
      fetch(OTHER_ORIGIN + "/item", { method: "DELETE" }).catch((error) => document.body.append(error.name));
    </script>`,
    "/item": (request, response) => {
      methods.push(request.method);
      response.writeHead(204, { "access-control-allow-origin": "*" }).end();
    },
  });
  assert.match(markdown, /TypeError/);
  assert.deepEqual(methods, ["OPTIONS"]);
});
