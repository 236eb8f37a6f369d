// The licences of what a package carries, from the records that conda and npm keep.
import { cpSync, existsSync, globSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { basename, join, relative } from "node:path";

import { root } from "../project.js";

// These are part of the programs themselves.
const compiledIn = ["cli11", "fmt", "libboost-headers", "libpng", "spdlog"];
const tablesFromNpm = ["@webref/idl", "character-entities", "character-entities-legacy", "devtools-protocol"];
/** Packages whose terms, or a part of them, come with another. @type {Record<string, string>} */
const textsElsewhere = { libfreetype6: "freetype", libgcc: "ld_impl_linux-64", libstdcxx: "ld_impl_linux-64" };

/**
 * @typedef {object} CondaRecord
 * @property {string} name
 * @property {string} version
 * @property {string} license
 * @property {string[]} files
 * @property {string} extracted_package_dir
 */

/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/** @param {CondaRecord} record @param {string} toolchain */
function textsOf(record, toolchain) {
  if (!existsSync(record.extracted_package_dir))
    throw new Error(`the licence of ${record.name} left with conda's cache; delete ${toolchain} to install it again`);
  const installed = record.files.filter((file) => file.startsWith("share/licenses/"));
  return [
    ...globSync(join(record.extracted_package_dir, "info/licenses/*")),
    ...installed.map((file) => join(toolchain, file)),
  ];
}

/** @param {string} folder @param {string} toolchain @param {string[]} files the toolchain's files in the package */
export function writeLicences(folder, toolchain, files) {
  /** @type {CondaRecord[]} */
  const records = globSync(join(toolchain, "conda-meta/*.json")).map(readJson);
  /** @param {string} what @param {(record: CondaRecord) => boolean} matches */
  function find(what, matches) {
    const record = records.find(matches);
    if (!record) throw new Error(`no package of the toolchain provides ${what}`);
    return record;
  }
  /** @param {string} name */
  const named = (name) => find(name, (record) => record.name === name);
  /** @param {string} file */
  function owning(file) {
    const path = relative(realpathSync(toolchain), realpathSync(file));
    return find(path, (record) => record.files.includes(path));
  }

  const fromConda = [...new Set([...files.map(owning), ...compiledIn.map(named)])].map((record) => {
    const sources = record.name in textsElsewhere ? [record, named(textsElsewhere[record.name])] : [record];
    return { ...record, texts: sources.flatMap((source) => textsOf(source, toolchain)) };
  });
  const fromNpm = tablesFromNpm.map((name) => ({
    ...readJson(join(root, "node_modules", name, "package.json")),
    texts: globSync(join(root, "node_modules", name, "{LICENSE,license}*")),
  }));

  mkdirSync(folder, { recursive: true });
  const rows = [...fromConda, ...fromNpm].map(({ name, version, license, texts }) => {
    for (const text of texts) cpSync(text, join(folder, name, basename(text)), { recursive: true, dereference: true });
    return `| ${name} | ${version} | ${license} |`;
  });
  const index = [
    "# Third-party software",
    "",
    "This package holds the following, and the folders here hold the terms that came with each. The libraries are",
    "conda-forge's builds, whose recipes name their source. They were stripped, and had their built-in paths replaced.",
    "You may replace any file in `lib` with a compatible build. V8 comes in Node's library.",
    "",
    "| Name | Version | Licence |",
    "|---|---|---|",
    ...rows.sort(),
  ];
  writeFileSync(join(folder, "README.md"), `${index.join("\n")}\n`);
}
