// Web Crypto's public-key algorithms, each checked against Node's own.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { startMcp } from "../../support/mcp.js";
import { startServer } from "../../support/server.js";

const { subtle } = crypto;
const message = Uint8Array.of(1, 2, 3);
const rsa = { modulusLength: 1024, publicExponent: Uint8Array.of(1, 0, 1), hash: "SHA-256" };
let server, browser;
before(async () => {
  [server, browser] = await Promise.all([startServer(), startMcp()]);
  await browser.text("goto", { url: server.url("/respond?body=keys") });
});
after(() => Promise.all([browser.close(), server.close()]));

/** Runs the function in the page. Bytes travel as arrays. */
async function inPage(work, ...values) {
  const text = JSON.stringify(values, (key, value) => (value instanceof ArrayBuffer || value instanceof Uint8Array ? { bytes: [...new Uint8Array(value)] } : value));
  const script = `const { subtle } = crypto, message = Uint8Array.of(1, 2, 3);
    const result = await (${work})(...JSON.parse(${JSON.stringify(text)}, (key, value) => value?.bytes ? Uint8Array.from(value.bytes) : value));
    return JSON.stringify(result, (key, value) => value instanceof ArrayBuffer ? { bytes: [...new Uint8Array(value)] } : value)`;
  return JSON.parse(await browser.text("evaluate", { script }), (key, value) => (value?.bytes ? Uint8Array.from(value.bytes) : value));
}

const signers = [
  { name: "RSASSA-PKCS1-v1_5", ...rsa },
  { name: "RSA-PSS", saltLength: 16, ...rsa },
  ...["P-256", "P-384", "P-521"].map((namedCurve) => ({ name: "ECDSA", namedCurve, hash: "SHA-384" })),
  { name: "Ed25519" },
];
for (const algorithm of signers)
  test(`${algorithm.name} ${algorithm.namedCurve ?? ""}: keys and signatures pass both ways`, async () => {
    const ours = await subtle.generateKey(algorithm, true, ["sign", "verify"]);
    const jwk = await subtle.exportKey("jwk", ours.privateKey);
    const seen = await inPage(
      async (algorithm, jwk, spki, signature) => {
        const made = structuredClone(await subtle.generateKey(algorithm, false, ["sign", "verify"]));
        const given = await subtle.importKey("spki", spki, algorithm, true, ["verify"]);
        const pkcs8 = await subtle.exportKey("pkcs8", await subtle.importKey("jwk", jwk, algorithm, true, ["sign"]));
        return {
          verdicts: [await subtle.verify(algorithm, given, signature, message), await subtle.verify(algorithm, given, signature, signature)],
          jwk: await subtle.exportKey("jwk", await subtle.importKey("pkcs8", pkcs8, algorithm, true, ["sign"])),
          spki: await subtle.exportKey("spki", made.publicKey),
          signature: await subtle.sign(algorithm, made.privateKey, message),
          facts: [made.privateKey.type, made.privateKey.usages, made.publicKey.algorithm.namedCurve ?? made.publicKey.algorithm.modulusLength ?? 0],
          refusals: await Promise.all(
            [subtle.exportKey("pkcs8", made.privateKey), subtle.sign(algorithm, given, message), subtle.importKey("spki", message, algorithm, true, [])]
              .map((refused) => refused.catch((error) => error.name)),
          ),
        };
      },
      algorithm, jwk, await subtle.exportKey("spki", ours.publicKey), await subtle.sign(algorithm, ours.privateKey, message),
    );
    assert.deepEqual([seen.verdicts, seen.jwk], [[true, false], jwk]);
    assert.deepEqual(seen.facts, ["private", ["sign"], algorithm.namedCurve ?? algorithm.modulusLength ?? 0]);
    assert.deepEqual(seen.refusals, ["InvalidAccessError", "InvalidAccessError", "DataError"]);
    assert.ok(await subtle.verify(algorithm, await subtle.importKey("spki", seen.spki, algorithm, true, ["verify"]), seen.signature, message));
  });

for (const algorithm of [{ name: "ECDH", namedCurve: "P-256" }, { name: "X25519" }])
  test(`${algorithm.name} agrees on a key, which wraps another with AES-KW`, async () => {
    const ours = await subtle.generateKey(algorithm, true, ["deriveKey"]);
    const { point, wrapped, secret } = await inPage(async (algorithm, point) => {
      const made = await subtle.generateKey(algorithm, false, ["deriveKey"]);
      const other = await subtle.importKey("raw", point, algorithm, true, []);
      const shared = await subtle.deriveKey({ ...algorithm, public: other }, made.privateKey, { name: "AES-KW", length: 256 }, false, ["wrapKey"]);
      const key = await subtle.generateKey({ name: "AES-GCM", length: 128 }, true, ["encrypt"]);
      return { point: await subtle.exportKey("raw", made.publicKey), wrapped: await subtle.wrapKey("raw", key, shared, "AES-KW"), secret: await subtle.exportKey("raw", key) };
    }, algorithm, await subtle.exportKey("raw", ours.publicKey));
    const theirs = await subtle.importKey("raw", point, algorithm, true, []);
    const shared = await subtle.deriveKey({ ...algorithm, public: theirs }, ours.privateKey, { name: "AES-KW", length: 256 }, false, ["unwrapKey"]);
    const key = await subtle.unwrapKey("raw", wrapped, shared, "AES-KW", "AES-GCM", true, ["encrypt"]);
    assert.deepEqual(new Uint8Array(await subtle.exportKey("raw", key)), secret);
  });

test("RSA-OAEP encrypts with a label, and unwraps a JWK", async () => {
  const algorithm = { name: "RSA-OAEP", ...rsa, modulusLength: 2048, label: message };
  const pair = await subtle.generateKey(algorithm, true, ["encrypt", "decrypt", "wrapKey", "unwrapKey"]);
  const key = await subtle.generateKey({ name: "AES-CBC", length: 128 }, true, ["encrypt"]);
  const { sealed, jwk } = await inPage(async (algorithm, pkcs8, spki, wrapped) => {
    const privateKey = await subtle.importKey("pkcs8", pkcs8, algorithm, false, ["unwrapKey"]);
    return {
      sealed: await subtle.encrypt(algorithm, await subtle.importKey("spki", spki, algorithm, false, ["encrypt"]), message),
      jwk: await subtle.exportKey("jwk", await subtle.unwrapKey("jwk", wrapped, privateKey, algorithm, "AES-CBC", true, ["encrypt"])),
    };
  }, algorithm, await subtle.exportKey("pkcs8", pair.privateKey), await subtle.exportKey("spki", pair.publicKey), await subtle.wrapKey("jwk", key, pair.publicKey, algorithm));
  assert.deepEqual(new Uint8Array(await subtle.decrypt(algorithm, pair.privateKey, sealed)), message);
  assert.deepEqual(jwk, await subtle.exportKey("jwk", key));
});
