// An X display for a Chromium with a window.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";

export const skipWithoutDisplay = spawnSync("Xvfb", ["-help"]).error ? "Xvfb is not on PATH" : false;

export async function startDisplay() {
  const server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
  const [number] = await once(server.stdout, "data");
  return { name: `:${String(number).trim()}`, close: () => (server.kill(), once(server, "exit")) };
}
