import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { eventually } from "../cli/helpers.js";

export function navigationTests(it, b) {
  it("reading before any page is FrameNotLoaded", async () => {
    for (const name of ["markdown", "tree", "getUrl"]) assert.match(await b.error(name), /^FrameNotLoaded: .*goto/);
    assert.match(await b.text("getCookies"), /^No current page\./);
  });

  it("goto reports the status and the page state", async () => {
    const url = b.serve("<title>Ferry</title>");
    const result = await b.call("goto", { url: b.server.url(`/redirect?to=${url}`) });
    assert.equal(result.text, "Navigated. HTTP 200 OK.");
    assert.deepEqual(result.structuredContent, { url, httpStatus: 200, title: "Ferry" });
    assert.equal(await b.raw("getUrl"), url);
  });

  it("an HTTP error is a page with a warning, even when it has no body", async () => {
    for (const body of ["Gone", ""]) {
      const text = await b.text("goto", { url: b.server.url(`/respond?status=404&type=text/html&body=${body}`) });
      assert.match(text, /^HTTP 404 Not Found: .*\n\nNavigated\. HTTP 404 Not Found\.$/);
      assert.equal((await b.text("markdown")).trim(), body);
    }
    assert.match(await b.text("goto", { url: b.server.url("/respond?status=599&body=x") }), /Navigated\. HTTP 599\.$/);
  });

  it("goto names why a navigation failed, and leaves no stale page", async () => {
    await b.open("<p>Before");
    assert.match(await b.error("goto", { url: b.server.url("/redirect") }), /^navigation failed: TooManyRedirects/);
    assert.match(await b.error("markdown"), /^FrameNotLoaded/);
    assert.match(await b.error("goto", { url: b.server.url("/truncated") }), /^navigation failed: TruncatedResponse/);
    assert.match(await b.error("goto", { url: "http://" }), /^navigation failed: InvalidUrl/);
    for (const url of [`file://${b.folder}/`, "javascript:void(0)", "chrome://version"])
      assert.match(await b.error("goto", { url }), /^navigation failed: UnsupportedProtocol/);
  });

  it("a page's script cannot take over a goto that is under way", async () => {
    await b.open("<p>Before");
    for (const move of ["location.reload()", "location = '?again'", "history.back()", "stop()"]) {
      const url = b.serve(`<script>onbeforeunload = () => void setTimeout(() => { onbeforeunload = null; ${move} }, 50)</script>`);
      await b.text("goto", { url });
      assert.equal(await b.text("goto", { url: b.server.url("/slow?ms=400&type=text/html&body=There") }), "Navigated. HTTP 200 OK.", move);
      assert.equal(await b.text("markdown"), "There\n", move);
    }
  });

  it("goto tells no response from an unfinished load", async () => {
    await b.open("<p>Before");
    assert.match(await b.error("goto", { url: b.server.url("/stall"), timeout: 300 }), /^NavigationTimeout: /);
    assert.equal(await b.text("markdown"), "Before\n");
    const url = b.serve('<p>Start</p><script async src="/stall"></script>');
    assert.equal(
      await b.text("goto", { url, timeout: 3000 }),
      "Navigation started (HTTP 200 OK) but the page did not finish loading before the timeout.",
    );
    assert.match(await b.text("waitForState", { state: "load", timeout: 50 }), /^Page did not reach load: .*\/stall/);
    assert.equal(await b.text("goto", { url, waitUntil: "domcontentloaded" }), "Navigated. HTTP 200 OK.");
  });

  it("a navigation that never gets its response does not hang the tools", async () => {
    await b.open(`<script>onload = () => setTimeout(() => location.href = "/stall?left", 300)</script>`);
    await eventually(() => b.server.requests.some(({ url }) => url === "/stall?left"), "the request");
    await sleep(6000);
    assert.match(await b.error("markdown"), /^NavigationTimeout: .*still waiting/);
    await b.open("<p>Next");
    assert.equal(await b.text("markdown"), "Next\n");
  });

  it("networkidle waits for data that comes after the load", async () => {
    const late = `<script>onload = () => setTimeout(async () => document.body.append(await (await fetch("/slow?body=Late")).text()), 100)</script><body>`;
    for (const state of ["networkidle", "done"]) {
      await b.text("goto", { url: b.serve(late), waitUntil: state });
      assert.equal(await b.text("markdown"), "Late\n");
    }
    assert.equal(await b.text("waitForState", { state: "networkalmostidle" }), "Page reached networkalmostidle.");
  });

  it("arguments are checked, with lenient names and blanks", async () => {
    const url = b.serve("<p>Here");
    assert.equal(await b.error("goto"), "missing required argument 'url'");
    assert.equal(await b.error("goto", { url, timeout: "soon" }), "InvalidParams: 'timeout' must be an integer");
    assert.equal(await b.error("goto", { url, timeout: -1 }), "InvalidParams: 'timeout' must be 0 or more");
    assert.equal(
      await b.error("waitForState", { state: "ready" }),
      "invalid state 'ready'. Expected one of: load, domcontentloaded, networkalmostidle, networkidle, done",
    );
    assert.match(await b.error("markdown", { strip: { ads: true } }), /^InvalidParams: 'strip' must be .*clutter/);
    await b.text("goto", { URL: url, unknown: 1, timeout: null });
    assert.equal(await b.text("markdown", { url: "", backendNodeId: 0, selector: null }), "Here\n");
  });

  it("a reader's url loads a page once, and says when it has moved", async () => {
    const url = b.serve("<p>Once");
    const loads = () => b.server.requests.filter((request) => url.endsWith(request.url)).length;
    for (const name of ["markdown", "html", "links", "tree", "interactiveElements", "structuredData", "detectForms"])
      await b.text(name, { url, timeout: 5000 });
    assert.equal(await b.text("evaluate", { script: "document.body.textContent", url, timeout: 5000 }), "Once");
    assert.equal(loads(), 1);
    const moved = b.server.url(`/redirect?to=${url}`);
    for (let i = 0; i < 2; i++)
      assert.match(await b.text("markdown", { url: moved }), /^The page is at \/page, not \/redirect\?to=\/page: .*\n\nOnce\n$/);
    assert.equal(loads(), 2);
  });

  it("history goes back, forward and reloads", async () => {
    await b.open("<title>One</title>");
    await b.open("<title>Two</title>");
    assert.equal(await b.text("history", { action: "back" }), "Went back. Page url: /page, title: One");
    assert.equal(await b.text("history", { action: "forward" }), "Went forward. Page url: /page, title: Two");
    assert.match(await b.error("history", { action: "forward" }), /^InvalidParams: there is no page to go forward to/);
    await b.run("document.title = 'Changed'");
    assert.equal(await b.text("history", { action: "reload" }), "Reloaded. Page url: /page, title: Two");
  });

  it("tabs keep their own pages", async () => {
    await b.open("<title>First</title>");
    const opened = await b.text("tabs", { action: "open", url: b.serve("<title>Second</title>") });
    assert.match(opened, /^Opened tab \d+\. Navigated\. HTTP 200 OK\.$/);
    const [first, second] = await b.json("tabs", { action: "list" });
    assert.deepEqual([first.title, first.current, second.title, second.current], ["First", undefined, "Second", true]);
    await b.text("tabs", { action: "switch", id: first.id });
    assert.equal(await b.run("document.title"), "First");
    assert.equal(await b.text("tabs", { action: "close", id: second.id }), `Closed tab ${second.id}.`);
    assert.match(await b.error("tabs", { action: "switch", id: second.id }), /^InvalidParams/);
    assert.match(await b.error("tabs", { action: "open", url: b.server.url("/redirect") }), /^navigation failed/);
    assert.equal((await b.json("tabs", { action: "list" })).length, 1);
  });

  it("search leaves the page alone", async () => {
    const url = await b.open("<p>Stay");
    assert.equal(await b.text("search", { query: "ferries", timeout: 5000 }), "No results.");
    assert.equal(await b.raw("getUrl"), url);
  });
}
