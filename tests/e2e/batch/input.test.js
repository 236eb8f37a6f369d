import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { runSkiff } from "../../support/skiff.js";
import { assertFails, scratchFolder } from "../cli/helpers.js";
import { batch, startSite, unhurried } from "./helpers.js";

const folder = scratchFolder();
const site = await startSite({ after }, { "*": "<p>Hello" });
const [a, b] = [site.url("/a"), site.url("/b?x=1,2;3")];

function save(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
const rowsOf = async (args, options) => (await batch(args, options)).map(({ url, input, error }) => [error?.kind ?? url, input]);

test("plain lists, as editors save them", async () => {
  const lists = {
    "plain.txt": `${a}\n${b}`,
    "windows.txt": `\uFEFF${a}\r\n\r\n  ${b}\u00A0\r\n`,
    "mac": `# Ports\r"${a}"\r<${b}> # the second\r`,
    "wide.txt": utf16(`${a}\r\n${b}\r\n`),
    "big-endian.txt": utf16(`${a}\n${b}\n`).swap16(),
    "headed.txt": `URL\n${a}\n${b}\n`,
    "column.csv": `Pages to read\n${a}\n${b}\n`,
    "strings.jsonl": `"${a}"\n\n"${b}"\n`,
  };
  const paths = Object.entries(lists).map(([name, content]) => save(name, content));
  assert.deepEqual(await rowsOf(paths), paths.flatMap(() => [[a, null], [b, null]]));
});

test("tables, as spreadsheets save them", async () => {
  const tables = {
    "commas.csv": `port,url\nBodø,${a}\n"Oslo, ""S""\nkai","${b}"\n`,
    "excel.csv": `\uFEFFsep=;\r\nport;url\r\nBodø;${a}\r\n;\r\n"Oslo, ""S""\r\nkai";"${b}"\r\n;\r\n`,
    "unicode.txt": utf16(`port\turl\r\nBodø\t${a}\r\n"Oslo, ""S""\nkai"\t${b}\r\n`),
    "titled.csv": `Ports of 2031,,\n,,\nport, url,\nBodø, ${a},\nport,url,\n"Oslo, ""S""\nkai", "${b}",\n`,
    "rows.jsonl": `\uFEFF{"port":"Bodø","url":"${a}"}\r\n${JSON.stringify({ port: 'Oslo, "S"\nkai', url: b })}`,
  };
  const paths = Object.entries(tables).map(([name, content]) => save(name, content));
  const expected = [[a, { port: "Bodø", url: a }], [b, { port: 'Oslo, "S"\nkai', url: b }]];
  assert.deepEqual(await rowsOf(paths), paths.flatMap(() => expected));
  assert.deepEqual(await rowsOf(["-"], { input: tables["commas.csv"] }), expected);
});

test("the column is found by its content, or named", async () => {
  assert.deepEqual(await rowsOf([save("odd.csv", `Preis;Seite;E-Mail\n12,50;${a};ann@ferry.test\n`), save("bare.csv", `7,${a}\n`)]), [
    [a, { Preis: "12,50", Seite: a, "E-Mail": "ann@ferry.test" }],
    [a, ["7", a]],
  ]);
  const two = save("two.csv", `home,shop\n${a},"${b}"\n`);
  await assertFails(["batch", two], /columns home and shop hold URLs; choose one with --url-column/);
  await assertFails(["batch", two, "--url-column", "blog"], /the header is home, shop/);
  for (const column of ["Shop", "2"]) assert.equal((await rowsOf([two, "--url-column", column]))[0][0], b);
});

test("a bad row gets an error record that names its line, and the rest go on", async () => {
  const table = save("bad.csv", `id,url\n1,\n2,n/a\n3,ftp://ferry.test/\n4,${b}\n5,12.50\n6,ann@ferry.test\n7,${a}\n8,${a}\n`);
  const records = await batch([table, save("bad.jsonl", `{"url":\n{"link":"${a}"}\n{"url":5}\n`), save("bad.txt", `${a} ${b}\n`)]);
  assert.deepEqual(records.map(({ error }) => error?.kind), [
    ...["InvalidUrl", "InvalidUrl", "UnsupportedProtocol", "BadRow", "InvalidUrl", "InvalidUrl", undefined, undefined],
    ...["BadRow", "BadRow", "BadRow", "BadRow"],
  ]);
  assert.deepEqual(records.map(({ row }) => row), records.map((_, index) => index + 1));
  assert.equal(records[1].error.message, `${table}:3: 'n/a' is not an http or https URL`);
  assert.deepEqual([records[1].input, records[1].attempts], [{ id: "2", url: "n/a" }, 0]);
});

test("a host gets https://, a long number keeps its digits, and a secret's name stays text", async () => {
  const input = `{"id":12345678901234567891,"url":"${site.url("/$LP_TOKEN")}"}\n{"url":"ferry.test/fares"}`;
  const args = ["batch", "-", ...unhurried, "--block-urls", "https://*"];
  const { stdout } = await runSkiff(args, { input, env: { LP_TOKEN: "not-for-lists" } });
  assert.match(stdout, /"id":12345678901234567891,/);
  assert.match(stdout, /"url":"https:\/\/ferry.test\/fares".*UrlBlocked/);
  assert.equal(site.visits.at(-1).path, "/$LP_TOKEN");
});

test("a file that cannot be understood is refused before any page is loaded", async () => {
  const before = site.visits.length;
  const latin = save("latin.csv", Buffer.from(`port,url\nBodø,${a}\n`, "latin1"));
  await assertFails(["batch", latin], /latin.csv:2 is not UTF-8.*--input-encoding/);
  await assertFails(["batch", save("open.csv", `port,url\nOslo,${a}\n"Bodø,${a}\n`)], /open.csv:3 opens a quote/);
  await assertFails(["batch", save("book.xlsx", "PK\x03\x04\0\0")], /is not text; save a spreadsheet as CSV/);
  await assertFails(["batch", save("array.json", `[\n"${a}"]`)], /one JSON document/);
  await assertFails(["batch", save("none.csv", "id,url\n\n")], /no rows/);
  await assertFails(["batch", "urls.txt"], /no file at urls.txt/, { cwd: folder });
  await assertFails(["batch", latin, "-o", latin], /both input and --output/);
  await assertFails(["batch"], /needs a list, a URL or --sitemap/);
  assert.equal(site.visits.length, before);
  assert.equal((await rowsOf([latin, "--input-encoding", "windows-1252"]))[0][1].port, "Bodø");
});
