// Starts Skiff as the manifests do, and treats it as a kubelet and its clients would.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";

import { isLoopbackOnly, root } from "../../../scripts/project.js";
import { CdpSocket } from "../../support/cdp_socket.js";
import { startServer } from "../../support/server.js";
import { runSkiff, spawnSkiff } from "../../support/skiff.js";
import { assertFails, eventually, scratchFolder } from "../cli/helpers.js";
import { readManifest } from "./manifests.js";

const token = "a-token-for-tests";
const authorized = { authorization: `Bearer ${token}` };
const folder = scratchFolder();
const held = [];
const site = await startServer({ routes: { "/": "<h1>Tides</h1>", "/held": (incoming, response) => held.push(response) } });
after(() => site.close());
const hasSandbox = (await runSkiff(["fetch", "--require-sandbox", site.url("/")])).code === 0;

async function startPod(context, name, moreArguments = []) {
  const { Deployment, Service } = readManifest(`${name}.yaml`);
  const pod = Deployment.spec.template;
  const [container] = pod.spec.containers;
  const env = Object.fromEntries(container.env.map((each) => [each.name, each.value?.replace("/tmp", folder) ?? (each.valueFrom.secretKeyRef ? token : "shop")]));
  const args = container.args.map((each) => each.replace(/\$\((\w+)\)/g, (_, variable) => env[variable]));
  const flag = (wanted) => args.find((each) => each.startsWith(`${wanted}=`)).split("=")[1];

  assert.deepEqual(container.ports, [{ name: Service.spec.ports[0].targetPort, containerPort: Number(flag("--port")) }]);
  assert.deepEqual(Service.spec.selector, pod.metadata.labels);
  assert.ok(pod.spec.terminationGracePeriodSeconds > container.lifecycle.preStop.sleep.seconds + Number(flag("--drain-timeout")));

  // A test takes a free port, opens none to other machines, and may load its own site.
  const local = ["--port=0", ...(isLoopbackOnly ? [] : ["--host=127.0.0.1"]), `--allow-private=${new URL(site.origin).host}`];
  const child = spawnSkiff([...args.filter((each) => hasSandbox || each !== "--require-sandbox"), ...local, ...moreArguments], { env });
  const exited = once(child, "exit");
  context.after(() => child.kill("SIGKILL"));
  let log = "";
  child.stderr.on("data", (bytes) => (log += bytes));
  await eventually(() => /listening on .*\n/.test(log) || child.exitCode !== null, "the server listens");
  const port = Number(/listening on http:\S+:(\d+)/.exec(log)?.[1] ?? assert.fail(log));

  const serviceName = `${Service.metadata.name}.shop.svc`;
  async function send(method, path, { body, headers = authorized } = {}) {
    const outgoing = request({ host: "127.0.0.1", port, method, path, agent: false, headers: { host: `${serviceName}:${port}`, ...headers } });
    const [response] = await once(outgoing.end(body && JSON.stringify(body)), "response");
    return { status: response.statusCode, headers: response.headers, text: await text(response) };
  }
  const probe = async (kind) => (await send("GET", container[kind].httpGet.path, { headers: { host: `127.0.0.1:${port}` } })).status;
  return {
    child, exited, port, serviceName, send, probe,
    log: () => log,
    metric: async (metric) => Number(new RegExp(`^${metric} (\\d+)$`, "m").exec((await send("GET", "/metrics")).text)[1]),
    async terminate() {
      child.kill("SIGTERM");
      await eventually(async () => (await probe("readinessProbe")) === 503, "the pod is not ready");
      assert.equal(await probe("livenessProbe"), 200);
    },
  };
}

function mcpClient(pod) {
  const post = (session, method, params) =>
    pod.send("POST", "/mcp", { body: { jsonrpc: "2.0", id: 1, method, params }, headers: { ...authorized, ...(session && { "mcp-session-id": session }) } });
  return {
    initialize: () => post(null, "initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } }),
    call: async (session, name, given) => JSON.parse((await post(session, "tools/call", { name, arguments: given })).text).result.content[0].text,
  };
}

for (const name of ["serve", "mcp"]) {
  test(`${name}: probes need no token, metrics do, and an idle pod ends on SIGTERM`, async (context) => {
    const pod = await startPod(context, name);
    assert.deepEqual([await pod.probe("livenessProbe"), await pod.probe("readinessProbe")], [200, 200]);
    for (const headers of [{}, { authorization: "Bearer wrong" }])
      for (const [method, path] of [["GET", "/metrics"], ["GET", "/json/version"], ["POST", "/session"], ["POST", "/mcp"]])
        assert.equal((await pod.send(method, path, { headers })).status, 401, path);
    assert.equal(await pod.metric("skiff_http_requests_total"), 11);
    assert.equal(await pod.metric("skiff_draining"), 0);
    pod.child.kill("SIGTERM");
    assert.deepEqual(await pod.exited, [0, null]);
    assert.doesNotMatch(pod.log(), /dropped/);
  });

  test(`${name}: --disable-metrics removes them`, async (context) => {
    const pod = await startPod(context, name, ["--disable-metrics"]);
    assert.doesNotMatch((await pod.send("GET", "/metrics")).text, /skiff_/);
  });
}

test("serve: a drain refuses new clients, and waits for CDP and WebDriver", async (context) => {
  const pod = await startPod(context, "serve");
  const { webSocketDebuggerUrl } = JSON.parse((await pod.send("GET", `/json/version?token=${token}`)).text);
  assert.equal(new URL(webSocketDebuggerUrl).hostname, pod.serviceName);
  const address = webSocketDebuggerUrl.replace(pod.serviceName, "127.0.0.1");
  const cdp = await CdpSocket.connect(address);
  const newSession = () => pod.send("POST", "/session", { body: { capabilities: {} } });
  const session = `/session/${JSON.parse((await newSession()).text).value.sessionId}`;

  await pod.terminate();
  for (const metric of ["skiff_draining", "skiff_cdp_connections", "skiff_webdriver_sessions"]) assert.equal(await pod.metric(metric), 1);
  await assert.rejects(CdpSocket.connect(address));
  assert.equal((await pod.send("GET", "/json/version")).status, 503);
  assert.match((await newSession()).text, /session not created.*shutting down/);
  assert.equal(JSON.parse((await pod.send("GET", "/status")).text).value.ready, false);

  assert.ok((await cdp.call("Target.createTarget", { url: "about:blank" })).targetId);
  cdp.close();
  await eventually(async () => (await pod.metric("skiff_cdp_connections")) === 0, "the socket closes");
  await pod.send("POST", `${session}/url`, { body: { url: site.url("/") } });
  assert.match((await pod.send("GET", `${session}/source`)).text, /Tides/);
  assert.equal((await pod.send("DELETE", session)).status, 200);
  assert.deepEqual(await pod.exited, [0, null]);
  assert.doesNotMatch(pod.log(), /dropped/);
});

test("mcp: a drain refuses new sessions, and waits for open ones and for running calls", async (context) => {
  const pod = await startPod(context, "mcp", ["--http-timeout=0"]);
  const { initialize, call } = mcpClient(pod);
  const session = (await initialize()).headers["mcp-session-id"];
  assert.match(await call(session, "goto", { url: site.otherOrigin }), /AddressBlocked/);
  const running = call(null, "markdown", { url: site.url("/held"), timeout: 60_000 });
  await eventually(() => held.length > 0, "the call reaches the site");

  await pod.terminate();
  assert.equal((await initialize()).status, 503);
  assert.equal(await pod.metric("skiff_mcp_sessions"), 1);
  assert.match(await call(session, "markdown", { url: site.url("/") }), /# Tides/);
  assert.equal((await pod.send("DELETE", "/mcp", { headers: { ...authorized, "mcp-session-id": session } })).status, 202);
  assert.equal(await pod.metric("skiff_mcp_sessions"), 0);
  held.pop().writeHead(200, { "content-type": "text/html" }).end("<p>At last");
  assert.match(await running, /At last/);
  assert.deepEqual(await pod.exited, [0, null]);
});

test("a drain ends when its time is up, or on a second signal", async (context) => {
  for (const second of [null, "SIGTERM", "SIGINT"]) {
    const pod = await startPod(context, "mcp", second ? ["--drain-timeout=3600"] : ["--drain-timeout=1"]);
    await mcpClient(pod).initialize();
    if (second) await pod.terminate();
    pod.child.kill(second ?? "SIGTERM");
    assert.deepEqual(await pod.exited, [0, null]);
  }
  await assertFails(["mcp", "--drain-timeout", "5"], /needs --port/);
});

test("the image's own command needs a token, and its user is the pods'", async () => {
  const dockerfile = readFileSync(join(root, "deploy/Dockerfile"), "utf8");
  await assertFails(JSON.parse(/^CMD (.*)/m.exec(dockerfile)[1]), /needs --token or SKIFF_TOKEN/);
  for (const name of ["serve.yaml", "mcp.yaml"]) {
    const { runAsUser, runAsGroup } = readManifest(name).Deployment.spec.template.spec.securityContext;
    assert.match(dockerfile, new RegExp(`^USER ${runAsUser}:${runAsGroup}$`, "m"));
  }
});
