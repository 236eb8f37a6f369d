// Stagehand's page API, with no model.
import { setTimeout as sleep } from "node:timers/promises";

import { Stagehand } from "@browserbasehq/stagehand";

import { pngSize, site, uploadFile, workflow, wsUrl } from "../workflow.js";

async function connect() {
  const stagehand = new Stagehand({ env: "LOCAL", localBrowserLaunchOptions: { cdpUrl: wsUrl }, keepAlive: true, disablePino: true, disableAPI: true, verbose: 0 });
  await stagehand.init();
  return stagehand;
}

let stagehand = await connect();
const failure = (promise) => promise.then(() => "succeeded", () => "failed");
const textOf = (scope, selector = "#result") => scope.locator(selector).textContent();

async function until(read) {
  for (let tries = 0; tries < 1000; tries++) {
    const value = await Promise.resolve().then(read).catch(() => undefined);
    if (value) return value;
    await sleep(20);
  }
  throw new Error(`never came true: ${read}`);
}

const titled = (page, title) => until(async () => (await page.evaluate("document.readyState === 'complete' && document.title")) === title && title);

function onPage(name, path, steps) {
  return workflow(name, async () => {
    const page = await stagehand.context.newPage();
    try {
      await page.goto(site + path, { waitUntil: "load" });
      return await steps(page);
    } finally {
      await page.close();
    }
  });
}

await workflow("tabs and reconnecting", async () => {
  const before = stagehand.context.pages().length;
  const page = await stagehand.context.newPage(`${site}/index.html`);
  await titled(page, "Harbour");
  await stagehand.context.close();
  stagehand = await connect();
  const found = await until(() => stagehand.context.pages().find((each) => each.url().endsWith("/index.html")));
  const opened = [stagehand.context.pages().length - before, await found.title()];
  await found.close();
  return [opened, await until(() => stagehand.context.pages().length === before)];
});

await onPage("navigation", "/index.html", async (page) => {
  const response = await page.goto(`${site}/redirect?to=/second.html`, { waitUntil: "load" });
  const seen = [response.status(), page.url()];
  await page.reload({ waitUntil: "load" });
  seen.push(await textOf(page, "#visits"));
  await page.goBack({ waitUntil: "load" });
  seen.push(await titled(page, "Harbour"));
  await page.locator("#push").click();
  seen.push(await until(() => page.url().includes("view=map") && page.url()));
  seen.push((await page.goto(`${site}/respond?status=404&body=None`)).status());
  await page.goto(`${site}/slow?ms=200&body=Late&type=text/html`, { waitUntil: "networkidle" });
  return [...seen, await textOf(page, "body"), await page.goto(`${site}/broken`, { timeoutMs: 5000 }).then(() => page.evaluate("location.protocol === 'http:'"), () => false)];
});

await onPage("finding elements", "/index.html", async (page) => [
  await page.locator("li").count(),
  await page.locator("li").nth(1).innerText(),
  await textOf(page, "xpath=//li[3]"),
  await page.locator("text=Second page").innerHtml(),
  await page.locator("h1").isVisible(),
  await failure(textOf(page, "#absent")),
]);

await onPage("shadow trees and frames", "/elements.html", async (page) => {
  await page.locator("#shadow-button").click();
  const seen = [await textOf(page, ".inside"), await textOf(page)];
  for (const frame of [page.frameLocator("#outer").frameLocator("#inner"), page.frameLocator("#cross")]) {
    await frame.locator("#press").click();
    seen.push(await until(async () => (await textOf(frame, "#label")).match(/.*pressed/)?.[0]));
  }
  await page.locator("#swap").click();
  seen.push(await until(async () => (await textOf(page.frameLocator("#changing"), "#label")) === "second"));
  return [...seen, await page.deepLocator("#outer >> #label").textContent(), page.frames().length];
});

await onPage("pointer and keys", "/pointer.html", async (page) => {
  await page.locator("#button").click();
  await page.locator("#double").click({ clickCount: 2 });
  await page.locator("#menu").hover();
  await page.locator("#menu-item").click();
  await page.locator("#keys").click();
  await page.type("Hi");
  for (const key of ["Control+a", "Backspace", "x"]) await page.keyPress(key);
  await page.scroll(100, 100, 0, 300);
  const scrolled = await until(() => page.evaluate("scrollY === 300"));
  await page.locator("#far").click();
  return [await textOf(page), await page.locator("#keys").inputValue(), scrolled];
});

await onPage("forms", "/form.html", async (page) => {
  for (const [id, value] of Object.entries({ name: "Roald", port: "Tromsø", notes: "Two\nlines", guests: "3", day: "2031-05-17", speed: "8", editor: "Draft" }))
    await page.locator(`#${id}`).fill(value);
  for (const id of ["meals", "cabin"]) await page.locator(`#${id}`).click();
  const seen = [await page.locator("#ship").selectOption("Maud"), await page.locator("#extras").selectOption(["bike", "car"])];
  seen.push(await page.locator("#meals").isChecked(), await textOf(page, "#editor"));
  await page.locator("#submit").click();
  await titled(page, "Submitted");
  return [...seen, await textOf(page)];
});

await onPage("waiting", "/dynamic.html", async (page) => {
  await page.locator("#start").click();
  return [
    await page.waitForSelector("#late"),
    await page.waitForSelector("#spinner", { state: "detached" }),
    await textOf(page, "#status"),
    await failure(page.waitForSelector("#never", { timeout: 200 })),
  ];
});

await onPage("a signed-in session", "/login.html", async (page) => {
  await page.locator("#user").fill("roald");
  await page.locator("#password").type("secret");
  await page.keyPress("Enter");
  await titled(page, "Account");
  const cookies = await stagehand.context.cookies();
  await stagehand.context.clearCookies();
  await page.goto(`${site}/account/orders`, { waitUntil: "load" });
  const signedOut = await page.title();
  await stagehand.context.addCookies(cookies);
  await page.goto(`${site}/account/orders`, { waitUntil: "load" });
  return [cookies, signedOut, await textOf(page, "#user"), await textOf(page, "#theme")];
});

await onPage("scripts and the console", "/scripts.html", async (page) => {
  const messages = [];
  page.on("console", (message) => ["log", "warning"].includes(message.type()) && messages.push([message.type(), message.text()]));
  await page.addInitScript("window.early = document.readyState");
  await page.reload({ waitUntil: "load" });
  await page.locator("#log").click();
  await until(() => messages.length === 2);
  return [messages, await page.evaluate("[early, fleet]"), await page.evaluate(async ({ a, b }) => a + b, { a: 20, b: 22 }), await failure(page.evaluate("absent.member"))];
});

await onPage("popups and uploads", "/dialogs.html", async (page) => {
  await page.locator("#file").setInputFiles(uploadFile);
  const uploaded = await until(() => textOf(page));
  await page.locator("#popup").click();
  const popup = await until(() => stagehand.context.pages().find((each) => each.url().endsWith("/popup.html")));
  await titled(popup, "Popup");
  await popup.locator("#reply").click();
  const replied = await until(async () => (await textOf(page)).includes("popup"));
  await popup.close();
  return [uploaded, replied];
});

await onPage("request headers", "/network.html", async (page) => {
  await page.setExtraHTTPHeaders({ "X-Note": "ahoy" });
  await page.locator("#load").click();
  return until(() => textOf(page));
});

for (const path of ["/index.html", "/login.html", "/elements.html"])
  await onPage(`the snapshot of ${path}`, path, async (page) => {
    const { formattedTree, xpathMap, urlMap } = await page.snapshot();
    const [, id] = formattedTree.match(/\[([\d-]+)\] (button|link):/);
    return [formattedTree.replace(/\[[\d-]+\] /g, "").split("\n"), Object.values(urlMap), xpathMap[id], await page.deepLocator(`xpath=${xpathMap[id]}`).isVisible()];
  });

await onPage("screenshots", "/pointer.html", async (page) => {
  await page.setViewportSize(400, 300);
  await page.locator("#button").highlight({ durationMs: 1 });
  return [pngSize(await page.screenshot()), pngSize(await page.screenshot({ fullPage: true }))[1] > 3000];
});

process.exit();
