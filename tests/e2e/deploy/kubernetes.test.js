// `./dev fleet kubernetes`: a real API server judges the manifests. It has no nodes, so no pod runs.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { skipUnlessLoopbackOnly } from "../../support/skiff.js";
import { closedPort, makeCertificate, scratchFolder } from "../cli/helpers.js";
import { manifestFolder } from "./manifests.js";

const programs = process.env.SKIFF_KUBERNETES;
const skip = (!programs && "./dev fleet kubernetes runs this") || skipUnlessLoopbackOnly;
const folder = scratchFolder();

/** Gives a function that runs kubectl against it. */
async function startControlPlane(context) {
  const env = { HOME: folder };
  const log = join(folder, "log");
  function start(program, args) {
    const output = openSync(log, "a");
    const child = spawn(join(programs, "bin", program), args, { env, stdio: ["ignore", output, output] });
    const exited = once(child, "exit");
    context.after(() => (child.kill("SIGKILL"), exited));
    return child;
  }
  const [store, peer, port] = [`http://127.0.0.1:${await closedPort()}`, `http://127.0.0.1:${await closedPort()}`, await closedPort()];
  start("etcd", [`--data-dir=${folder}/etcd`, `--listen-client-urls=${store}`, `--advertise-client-urls=${store}`, `--listen-peer-urls=${peer}`]);

  const token = randomUUID();
  const certificate = makeCertificate(folder);
  writeFileSync(join(folder, "tokens.csv"), `${token},tester,1,system:masters\n`);
  writeFileSync(join(folder, "accounts.key"), generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ type: "pkcs1", format: "pem" }));
  const server = start("kube-apiserver", [
    `--etcd-servers=${store}`, "--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", `--secure-port=${port}`,
    "--endpoint-reconciler-type=none", "--service-cluster-ip-range=10.96.0.0/24", "--authorization-mode=RBAC",
    `--tls-cert-file=${certificate.path}`, `--tls-private-key-file=${folder}/key`, `--token-auth-file=${folder}/tokens.csv`,
    `--service-account-key-file=${folder}/accounts.key`, `--service-account-signing-key-file=${folder}/accounts.key`,
    "--service-account-issuer=https://localhost",
  ]);

  const connection = [`--server=https://localhost:${port}`, `--certificate-authority=${certificate.path}`, `--token=${token}`, "--namespace=browsers"];
  const kubectl = (args, input) => spawnSync(join(programs, "bin/kubectl"), [...connection, ...args], { env, input, encoding: "utf8" });
  while (kubectl(["get", "--raw=/readyz"]).status !== 0) {
    assert.equal(server.exitCode, null, readFileSync(log, "utf8").slice(-2000));
    await sleep(1000);
  }
  return kubectl;
}

test("kube-apiserver accepts the manifests strictly, and their pods as restricted", { skip, timeout: 300_000 }, async (context) => {
  const kubectl = await startControlPlane(context);
  function succeed(args, input) {
    const { status, stdout, stderr } = kubectl([...args, "--warnings-as-errors"], input);
    assert.equal(status, 0, stderr);
    return stdout;
  }
  succeed(["create", "namespace", "browsers"]);
  succeed(["label", "namespace", "browsers", "pod-security.kubernetes.io/enforce=restricted", "pod-security.kubernetes.io/warn=restricted"]);
  succeed(["create", "serviceaccount", "default"]);
  succeed(["create", "secret", "generic", "skiff", "--from-literal=token=a-token-for-tests"]);

  const created = succeed(["apply", "--validate=strict", "--kustomize", manifestFolder, "--output=name"]);
  const kinds = ["deployment.apps", "poddisruptionbudget.policy", "service"];
  assert.deepEqual(created.trim().split("\n").sort(), kinds.flatMap((kind) => [`${kind}/skiff-mcp`, `${kind}/skiff-serve`]));

  // No controller runs here to make the pods, and they have checks of their own.
  const applyInput = ["apply", "--validate=strict", "--filename=-"];
  for (const { metadata, spec } of JSON.parse(succeed(["get", "deployments", "--output=json"])).items) {
    const pod = { apiVersion: "v1", kind: "Pod", metadata: { name: metadata.name }, spec: spec.template.spec };
    succeed(applyInput, JSON.stringify(pod));
  }

  // The server does refuse what is wrong.
  const manifest = readFileSync(join(manifestFolder, "serve.yaml"), "utf8");
  assert.match(kubectl(applyInput, manifest.replace("readinessProbe", "readynessProbe")).stderr, /unknown field.*readynessProbe/);
  assert.match(kubectl(applyInput, manifest.replace("drop: [ALL]", "drop: []")).stderr, /would violate PodSecurity/);
  console.log(`kube-apiserver ${JSON.parse(succeed(["get", "--raw=/version"])).gitVersion} accepted 6 objects and 2 pods`);
});
