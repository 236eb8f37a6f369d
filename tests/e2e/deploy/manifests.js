import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { root } from "../../../scripts/project.js";

export const manifestFolder = join(root, "deploy/kubernetes");

/** The objects of one file, by kind. */
export function readManifest(name) {
  const program = "import json, sys, yaml; print(json.dumps(list(yaml.safe_load_all(open(sys.argv[1])))))";
  const objects = JSON.parse(execFileSync(process.env.SKIFF_TEST_PYTHON, ["-c", program, join(manifestFolder, name)]));
  return Object.fromEntries(objects.map((object) => [object.kind, object]));
}
