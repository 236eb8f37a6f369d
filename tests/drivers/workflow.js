// For the drivers' programs that are written for Node; index.js has their contract.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const { env } = process;
export const { DRIVER_HTTP_URL: httpUrl, DRIVER_WS_URL: wsUrl, DRIVER_SITE: site, DRIVER_CROSS_SITE: crossSite, DRIVER_SCRATCH: scratch } = env;
export const port = Number(env.DRIVER_PORT);
export const uploadFile = join(scratch, "upload.txt");

// A workflow that has been given up on may still fail, and must not end the others.
process.on("unhandledRejection", (error) => console.error(error));

/** Runs one workflow and prints what it gives. */
export async function workflow(name, steps, { timeout = Number(env.DRIVER_TIMEOUT ?? 40_000) } = {}) {
  if (!name.includes(env.DRIVER_ONLY ?? "")) return;
  const late = sleep(timeout, null, { ref: false }).then(() => ({ error: "the workflow did not end" }));
  const ended = steps().then(
    (result) => ({ result }),
    (error) => ({ error: String(error.stack ?? error) }),
  );
  console.log(JSON.stringify({ workflow: name, ...(await Promise.race([ended, late])) }));
}

/** The width and height of a PNG. */
export const pngSize = (bytes) => [16, 20].map((offset) => Buffer.from(bytes).readUInt32BE(offset));
