// Where things are, and what this machine offers.
import { existsSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { delimiter, join } from "node:path";

export const root = join(import.meta.dirname, "..");
export const buildFolder = join(root, process.env.SKIFF_SANITIZE ? "build-sanitized" : "build");
export const skiffPath = join(buildFolder, "bin/skiff");
/** Conformance data from other projects. It lies beside the checkout, and may be absent. */
export const sharedFolder = join(root, "../shared");

export const chromiumPath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find((path) => existsSync(path));

/** The environment without proxies or Skiff's own settings. */
export const plainEnvironment = /** @type {Record<string, string>} */ (
  Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/_proxy$|^LP_|^SKIFF_TOKEN$|_API_KEY$|^HF_(TOKEN|BILL_TO)$|^OPENAI_/i.test(name)),
  )
);

/** Whether this process can reach nothing but loopback, as under scripts/loopback_only.sh. */
export const isLoopbackOnly = Object.keys(networkInterfaces()).join() === "lo";
