import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";


export const variables = { LP_PORT: "Tobermory", LP_PASSWORD: 'h*nt "r&2_', LP_PIN: "4821", LP_BANK: "vault-code" };

export function stateTests(it, b) {
  it("getCookies lists a host's cookies, HttpOnly ones too", async () => {
    assert.equal(await b.text("getCookies", { all: true }), "No cookies.");
    await b.text("goto", { url: b.server.url("/respond?body=x&header=Set-Cookie: id=7; HttpOnly&header=Set-Cookie: seat=a; Path=/deck") });
    const expected = "id=7; domain=127.0.0.1; path=/; HttpOnly\nseat=a; domain=127.0.0.1; path=/deck";
    assert.equal(await b.text("getCookies"), expected);
    assert.equal(await b.run("document.cookie"), "");
    assert.equal(await b.text("getCookies", { url: "https://ferry.test/" }), "No cookies for https://ferry.test/.");
    assert.equal(await b.text("getCookies", { url: "https://ferry.test/", all: true }), expected);
  });

  it("state loads and saves cookies", async () => {
    const cookie = { name: "crew", value: "yes", domain: "127.0.0.1", path: "/", expires: -1, httpOnly: true, secure: false, sameSite: "Lax" };
    writeFileSync(join(b.folder, "in.json"), JSON.stringify({ cookies: [cookie, { ...cookie, name: "old", expires: 5 }], origins: [] }));
    assert.match(await b.text("state", { action: "load", path: "in.json" }), /^Loaded 1 cookie\(s\).*left out 1 expired$/);
    assert.match(await b.text("markdown", { url: b.server.url("/echo?type=text/plain") }), /crew=yes/);
    await b.text("state", { action: "save", path: "out.json" });
    const file = join(b.folder, "out.json");
    assert.deepEqual(JSON.parse(readFileSync(file)).cookies.find(({ name }) => name === "crew"), cookie);
    assert.equal(statSync(file).mode & 0o777, 0o600);
    assert.match(await b.error("state", { action: "load", path: "absent.json" }), /^cannot read .*No such file/);
  });

  it("state carries local storage, also of sites that are no longer open", async () => {
    const url = await b.open("<script>localStorage.token ??= 'first'</script>");
    await b.text("goto", { url: "about:blank" });
    await b.text("state", { action: "save", path: "storage.json" });
    const { origins } = JSON.parse(readFileSync(join(b.folder, "storage.json")));
    assert.deepEqual(origins, [{ origin: b.server.origin, localStorage: [{ name: "token", value: "first" }] }]);
    await b.text("evaluate", { url, script: "localStorage.token = 'second'" });
    await b.text("state", { action: "load", path: "storage.json" });
    await b.open("");
    assert.equal(await b.run("localStorage.token"), "first");
  });

  it("downloads are saved under their own names", async () => {
    const url = b.server.url("/respond?body=a,b&header=Content-Disposition: attachment; filename=fares.csv");
    const page = await b.open("");
    for (let i = 0; i < 2; i++) assert.match(await b.text("goto", { url }), /is a download/);
    const list = await b.json("downloads");
    assert.deepEqual(list.map(({ path }) => path), [join(b.folder, "saved/fares.csv"), join(b.folder, "saved/fares (1).csv")]);
    assert.equal(readFileSync(list[1].path, "utf8"), "a,b");
    assert.equal(await b.raw("getUrl"), page);
  });

  it("a download's name cannot lead out of the folder, and a cut download is not saved", async () => {
    const named = (disposition) => (request, response) => response.writeHead(200, { "content-disposition": disposition }).end("x");
    await b.text("goto", { url: b.serve(named("attachment; filename=plain.txt; filename*=UTF-8''f%C3%A6rge.txt")) });
    await b.text("goto", { url: b.serve(named('attachment; filename="../../up.txt"')) });
    const cut = (request, response) =>
      response.writeHead(200, { "content-type": "application/zip", "content-length": 9000 }).write("x".repeat(2000), () => response.destroy());
    await b.text("goto", { url: b.serve(cut, "/cut.zip") });
    const [encoded, climbing, failed] = (await b.json("downloads")).slice(-3);
    assert.equal(encoded.path, join(b.folder, "saved/færge.txt"));
    assert.match(climbing.path, /\/saved\/[^/]+up\.txt$/);
    assert.deepEqual(failed, { url: "/cut.zip", name: "cut.zip", state: "failed" });
  });

  it("a click says that it began a download", async () => {
    await b.open('<a href="/respond?body=x&header=Content-Disposition: attachment; filename=ticket.txt">Ticket</a>');
    assert.match(await b.text("click", { selector: "a" }), /Page url: \/page, .*\nBegan downloading "ticket\.txt"/);
  });

  it("getEnv gives names and plain values, but no secret", async () => {
    assert.equal(await b.text("getEnv"), "LP_* environment variables (4):\n  LP_BANK\n  LP_PASSWORD\n  LP_PIN\n  LP_PORT");
    assert.equal(await b.text("getEnv", { name: "LP_PORT" }), "Tobermory");
    assert.equal(await b.text("getEnv", { name: "PATH" }), "Environment variable 'PATH' is not set");
    for (const name of ["LP_PIN", "LP_BANK"]) assert.match(await b.error("getEnv", { name }), /is a secret/);
  });

  it("secrets reach the site, and come back as placeholders", async () => {
    const url = b.serve((request, response, { searchParams }) => {
      response.setHeader("content-type", "text/html");
      response.end(`<title>${searchParams.get("p")}</title><p>${variables.LP_PASSWORD.replace("&", "&amp;")} at 14821</p><input value=4821>`);
    });
    const result = await b.call("goto", { url: `${url}?p=$LP_PIN&q=$LP_PORT&r=$LP_UNSET` });
    assert.match(b.server.requests.findLast((request) => request.url.includes("?p=")).url, /p=4821&q=Tobermory&r=\$LP_UNSET$/);
    assert.deepEqual(result.structuredContent, { url: `${url}?p=$LP_PIN&q=Tobermory&r=$LP_UNSET`, httpStatus: 200, title: "$LP_PIN" });
    for (const name of ["markdown", "html", "tree"]) assert.match(await b.text(name), /\$LP_PASSWORD at 14821/, name);
    assert.match(await b.text("html"), /value="\$LP_PIN"/);
    assert.match(await b.text("markdown", { maxBytes: 4 }), /^\$LP_\n/);
    assert.equal(await b.run("const p = '$LP_PASSWORD'; [p, encodeURIComponent(p), p.length]"), '["$LP_PASSWORD","$LP_PASSWORD",10]');
    assert.equal(await b.error("evaluate", { script: "throw '$LP_PASSWORD'" }), "$LP_PASSWORD");
    assert.match(await b.error("search", { query: "$LP_PASSWORD" }), /must not hold a secret/);
  });

  it("a bound secret goes only to its host", async () => {
    await b.open("");
    const refusal = /^InvalidParams: \$LP_BANK may be used only on localhost/;
    assert.match(await b.error("goto", { url: b.server.url("/echo?$LP_BANK") }), refusal);
    assert.match(await b.error("evaluate", { script: "'$LP_BANK'" }), refusal);
    assert.match(await b.error("search", { query: "$LP_BANK" }), refusal);
    await b.text("goto", { url: `${b.server.crossSiteOrigin}/echo?$LP_BANK` });
    assert.deepEqual(b.server.requests.filter(({ url }) => url.includes("vault-code")).map(({ headers }) => headers.host.split(":")[0]), ["localhost"]);
    assert.equal(await b.run("'$LP_BANK'.length"), "10");
  });

  it("fill checks a bound secret against the field's own frame", async () => {
    const inner = b.serve("<input>").replace(b.server.origin, b.server.crossSiteOrigin);
    await b.open(`<input><input id=short maxlength=7><iframe src="${inner}"></iframe>`);
    assert.match(await b.error("fill", { selector: "input", value: "$LP_BANK" }), /only on localhost, not on 127\.0\.0\.1/);
    assert.match(await b.text("fill", { selector: "iframe >>> input", value: "$LP_BANK" }), /with "\$LP_BANK"\..*value='\$LP_BANK'/s);
    const cut = await b.text("fill", { selector: "#short", value: "$LP_PASSWORD" });
    assert.match(cut, /but the field now holds something else/);
    assert.doesNotMatch(cut, /h\*nt/);
  });

  it("save writes a script with placeholders", async () => {
    const file = join(b.folder, "task.js");
    assert.equal(await b.text("save", { path: "task.js", script: "go('Tobermory');\ngo(4821, '$LP_BANK')" }), `saved 2 line(s) to ${file}`);
    assert.equal(readFileSync(file, "utf8"), "go('$LP_PORT');\ngo($LP_PIN, '$LP_BANK')\n");
  });

  it("sessions need the HTTP transport", async () => {
    for (const [name, args] of [["session_new", { name: "a" }], ["session_list"], ["session_close", { id: "a" }]])
      assert.equal(await b.error(name, args), "multiple sessions require the HTTP transport (start with --port)");
  });
}
