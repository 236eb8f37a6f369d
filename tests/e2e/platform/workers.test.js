import assert from "node:assert/strict";
import { after, test } from "node:test";

import { startServer } from "../../support/server.js";
import { output } from "../cli/helpers.js";

const pageWith = (source) => `<body><script>
  const worker = new Worker(URL.createObjectURL(new Blob([${JSON.stringify(source)}])));
  worker.onmessage = worker.onerror = (event) => document.body.append(event.data ?? event.type, " ");
  setTimeout(() => document.body.append("page "), 20_000);
</script>`;
const server = await startServer({
  routes: {
    "/busy": pageWith(`for (const end = Date.now() + 100; Date.now() < end; );
      fetch(origin + "/slow?ms=50&body=fetched").then((response) => response.text()).then(postMessage);
      setTimeout(() => postMessage("timer"), 30_000);`),
  },
});
after(() => server.close());
const read = (...flags) => output(["fetch", "--wait-until", "done", "--wait-ms", "50000", server.url("/busy"), ...flags]);

test("a page is not done, and its clock does not jump, while a worker is busy", async () => {
  assert.equal(await read(), "fetched page timer\n");
});

test("a worker that may not load fires error", async () => {
  assert.equal(await read("--load-resources", "iframe"), "error page\n");
});
