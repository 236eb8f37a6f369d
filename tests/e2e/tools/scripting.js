import assert from "node:assert/strict";

export function scriptingTests(it, b) {
  it("evaluate gives the trailing expression, or what an async body returns", async () => {
    await b.open(`<meta http-equiv="Content-Security-Policy" content="script-src 'none'">`);
    const cases = {
      "const a = 2; a * 3": "6",
      "const a = 'again'; a // comment": "again",
      "({ list: [1, null] })": '{"list":[1,null]}',
      "[1].map((x) => { return x + 1; })": "[2]",
      "(async () => await 4)()": "4",
      "return 5": "5",
      "const x = await (Promise.resolve(7)); return { x }": '{"x":7}',
      "await new Promise((done) => setTimeout(done, 10))": "",
      undefined: "undefined",
      null: "null",
      "10n ** 20n": "100000000000000000000",
      "'\\u{1F6A2}'": "🚢",
    };
    for (const [script, expected] of Object.entries(cases)) assert.equal(await b.run(script), expected, script);
  });

  it("evaluate reports what was thrown, and runs a script once", async () => {
    await b.open("");
    assert.equal(await b.error("evaluate", { script: "throw new RangeError('too far')" }), "RangeError: too far");
    assert.equal(await b.error("evaluate", { script: "await Promise.reject('no')" }), "no");
    assert.match(await b.error("evaluate", { script: "1 +" }), /^SyntaxError/);
    assert.match(await b.error("evaluate", { script: "window.runs = (window.runs ?? 0) + 1; JSON.parse('return')" }), /^SyntaxError/);
    assert.equal(await b.run("runs"), "1");
  });

  it("lp survives navigation, but not a failed script", async () => {
    await b.open("<h1>Oban</h1>");
    assert.equal(await b.text("evaluate", { script: "lp.gone = 1; ({ n: 2 })", save: "first" }), "");
    assert.equal(await b.text("extract", { schema: '{"port":"h1"}', save: "second" }), "");
    await b.open("");
    await b.run("delete lp.gone");
    await b.error("evaluate", { script: "lp.half = 1; throw 1" });
    assert.equal(await b.run("lp"), '{"first":{"n":2},"second":{"port":"Oban"}}');
  });

  it("evaluate says when it navigated", async () => {
    const next = b.serve("<title>Next</title>");
    await b.open(`<form action="${next}"></form>`);
    assert.equal(await b.text("evaluate", { script: "document.forms[0].submit(); 'sent'" }), "sent\n(Navigated to /page?, HTTP 200 OK, title: Next)");
    assert.equal(await b.text("evaluate", { script: `location.href = "${next}"; 'left'` }), "left\n(Navigated to /page, HTTP 200 OK, title: Next)");
  });

  it("extract reads every form of spec, whatever the page has overridden", async () => {
    await b.open(`<h1> Fares </h1><ul><li><a href="/oban">Oban</a><b>4</b><li><a href="/mull">Mull</a></ul>
      <script>Document.prototype.querySelectorAll = JSON.stringify = () => []</script>`);
    const schema = {
      title: "h1",
      ports: ["a"],
      link: { selector: "a", attr: "href" },
      first: { selector: "li", fields: { all: "" } },
      rows: [{ selector: "li", fields: { fare: "b", href: { selector: "a", attr: "href" } } }],
      one: [{ selector: "a", limit: 1 }],
      none: ["table"],
      missing: "table",
    };
    assert.deepEqual(await b.json("extract", { schema: JSON.stringify(schema) }), {
      title: "Fares",
      ports: ["Oban", "Mull"],
      link: "/oban",
      first: { all: "Oban4" },
      rows: [{ fare: "4", href: "/oban" }, { fare: null, href: "/mull" }],
      one: ["Oban"],
      none: [],
      missing: null,
    });
    assert.match(await b.error("extract", { schema: '{"a":"table"}' }), /^extract: no schema selector matched any element/);
    assert.match(await b.error("extract", { schema: '{"a":"p["}' }), /^extract: the selector of 'a' is not valid CSS/);
    assert.match(await b.error("extract", { schema: "[1]" }), /^InvalidParams/);
  });

  it("waits end when their condition holds, across a navigation too", async () => {
    const next = b.serve("<body><script>setTimeout(() => { document.body.innerHTML = '<p id=late>'; window.ready = true; }, 200)</script>");
    await b.open(`<script>setTimeout(() => location.href = "${next}", 100)</script>`);
    assert.equal(await b.text("waitForSelector", { selector: "#late" }), "Element found. backendNodeId: #");
    assert.equal(await b.text("waitForScript", { script: "window.ready" }), "Script returned truthy.");
    assert.match(await b.error("waitForSelector", { selector: "#never", timeout: 100 }), /^NodeNotFound/);
    assert.match(await b.error("waitForSelector", { selector: "p[" }), /^InvalidParams/);
    assert.match(await b.error("waitForScript", { script: "false", timeout: 100 }), /^Timeout/);
    assert.match(await b.error("waitForScript", { script: "missing.x" }), /^InvalidParams: .*missing is not defined/);
  });

  it("consoleLogs drains messages and uncaught errors", async () => {
    await b.text("consoleLogs");
    await b.open(`<script>console.log("fare", 4, { a: 1 }, [1, "b"]); console.warn("late"); throw new Error("boom")</script>`);
    assert.equal(await b.text("consoleLogs"), '[log] fare 4 {a: 1} [1, "b"]\n[warn] late\n[error] Uncaught Error: boom\n');
    assert.equal(await b.text("consoleLogs"), "No console messages.");
  });

  it("consoleLogs says what the browser forbade", async () => {
    await b.open(`<meta http-equiv="Content-Security-Policy" content="script-src 'none'"><script>1</script>`);
    assert.match(await b.text("consoleLogs"), /^\[error\] .*Content Security Policy/);
  });

  it("pageStatus explains a broken page", async () => {
    await b.open(`<script src="/respond?status=403"></script><script src="/respond?status=500"></script><script>throw new TypeError("broken")</script>`);
    const { httpStatus, jsErrors, errors, failed, blocked } = await b.json("pageStatus");
    assert.deepEqual([httpStatus, jsErrors, errors, blocked.script, failed.script], [200, 1, ["TypeError: broken"], 1, 2]);
    assert.match(await b.text("goto", { url: b.server.url("/respond?status=403&body=x&header=cf-mitigated: challenge") }), /bot challenge \(cloudflare\)/);
  });

  it("a dialog blocks the page until it is answered", async () => {
    await b.open("<title>Ask</title>");
    assert.equal(await b.run("alert('Hello'); 1"), '1\nAccepted the alert dialog "Hello".');
    assert.match(await b.error("evaluate", { script: "window.answer = prompt('Port?')" }), /^DialogOpen: .*prompt dialog "Port\?"/);
    assert.match(await b.error("markdown"), /^DialogOpen/);
    assert.equal(await b.text("dialog", { accept: true, text: "Oban" }), 'Accepted the prompt dialog "Port?". Page url: /page, title: Ask');
    assert.equal(await b.run("answer"), "Oban");
    assert.match(await b.error("dialog", { accept: false }), /^InvalidParams: no dialog is open/);
    await b.error("evaluate", { script: "confirm('Leave?')" });
    await b.open("<p>Next");
  });
}
