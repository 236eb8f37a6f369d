// Django's admin over a small library, for tests that need a real server-rendered application.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

/**
 * Starts it on loopback with a fresh database. `/admin/library/book/` lists 120 books, 10 to a page, ordered
 * by title; django/library/seed.py says which.
 */
export async function startDjango() {
  const python = process.env.SKIFF_TEST_PYTHON;
  if (!python) throw new Error("SKIFF_TEST_PYTHON is not set; run this with ./dev test");
  const folder = mkdtempSync(join(tmpdir(), "skiff-django-"));
  const username = "librarian";
  const password = "quiet-Stacks-4417";
  const server = spawn(python, ["-B", join(import.meta.dirname, "django/serve.py")], {
    env: { DATABASE: join(folder, "library.sqlite"), ADMIN_USERNAME: username, ADMIN_PASSWORD: password },
  });
  let log = "";
  server.stderr.on("data", (chunk) => (log += chunk));
  const ended = once(server, "close").finally(() => rmSync(folder, { recursive: true, force: true }));

  const [port] = await Promise.race([once(createInterface(server.stdout), "line"), ended.then(() => [])]);
  if (!port) throw new Error(`Django did not start:\n${log}`);
  return {
    origin: `http://127.0.0.1:${port}`,
    username,
    password,
    async close() {
      server.kill();
      await ended;
    },
  };
}
