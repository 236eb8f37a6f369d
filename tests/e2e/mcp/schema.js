// Checks messages against the published MCP schemas, where they are at hand.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import Ajv from "ajv";
import Ajv2020 from "ajv/dist/2020.js";

import { sharedFolder } from "../../../scripts/project.js";
import { skipWithoutShared } from "../../support/skiff.js";

export const revisions = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"];

const loaded = new Map();

function load(revision) {
  const schema = JSON.parse(readFileSync(join(sharedFolder, "data/mcp-schema", revision, "schema.json"), "utf8"));
  const ajv = new (schema.$defs ? Ajv2020 : Ajv)({ strict: false, validateFormats: false }).addSchema(schema, "mcp");
  return (type) => ajv.getSchema(`mcp#/${schema.$defs ? "$defs" : "definitions"}/${type}`);
}

export function assertValid(revision, type, value) {
  if (skipWithoutShared) return;
  if (!loaded.has(revision)) loaded.set(revision, load(revision));
  const validate = loaded.get(revision)(type);
  assert.ok(validate(value), `not a ${revision} ${type}: ${JSON.stringify(validate.errors)}`);
}
