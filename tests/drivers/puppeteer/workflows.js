import { readFileSync } from "node:fs";
import { join } from "node:path";

import puppeteer from "puppeteer-core";

import { crossSite, httpUrl, pngSize, scratch, site, uploadFile, workflow, wsUrl } from "../workflow.js";

const browser = await puppeteer.connect({ browserWSEndpoint: wsUrl });
const failure = (promise) => promise.then(() => "no error", (error) => /net::\w+/.exec(error.message)?.[0] ?? error.name);
const next = (emitter, event) => new Promise((resolve) => emitter.once(event, resolve));
const textOf = (frame, selector) => frame.$eval(selector, (element) => element.textContent);
const settled = async (frame, selector = "#result") => (await frame.waitForSelector(`${selector}:not(:empty)`)).evaluate((element) => element.textContent);
const follow = (page, selector) => Promise.all([page.waitForNavigation(), page.click(selector)]);

/** Runs the steps on a page of a new context, which is at `path` if there is one. */
const onPage = (name, path, steps) =>
  workflow(name, async () => {
    const context = await browser.createBrowserContext();
    try {
      const page = await context.newPage();
      page.setDefaultTimeout(15_000);
      if (path) await page.goto(site + path);
      return await steps(page, context);
    } finally {
      await context.close();
    }
  });

await workflow("tabs, contexts and reconnecting", async () => {
  const first = await puppeteer.connect({ browserURL: httpUrl });
  const context = await first.createBrowserContext();
  const [kept, closed] = [await context.newPage(), await first.newPage()];
  await kept.goto(`${site}/index.html`);
  await kept.bringToFront();
  await closed.close();
  await first.disconnect();
  const second = await puppeteer.connect({ browserURL: httpUrl });
  const pages = await second.pages();
  const found = pages.find((page) => page.url().endsWith("/index.html"));
  const seen = [closed.isClosed(), pages.map((page) => page.url()).sort(), await found.title(), second.browserContexts().length];
  await found.browserContext().close();
  seen.push((await second.pages()).length, /Chrome\/\d+/.test(await second.version()));
  await second.disconnect();
  return seen;
});

await onPage("redirects and slow loads", null, async (page) => {
  const response = await page.goto(`${site}/redirect?to=/index.html`);
  const seen = [page.url(), response.status(), response.request().redirectChain().map((request) => request.url()), await page.title()];
  await page.goto(`${site}/slow?ms=50&type=text/html&chunk=<p>Half&body=way`, { waitUntil: "networkidle0" });
  return [...seen, await textOf(page, "p"), (await page.goto(`${site}/respond?status=404&body=gone`)).status()];
});

await onPage("failing loads", null, async (page, context) => [
  await failure(page.goto(`${site}/broken`)),
  await failure((await context.newPage()).goto(`${site}/stall`, { timeout: 200 })),
]);

await onPage("reload, history and same-document changes", "/index.html", async (page) => {
  await follow(page, "#next");
  await page.reload();
  const seen = [await textOf(page, "#visits")];
  await page.goBack();
  seen.push(await page.title());
  await page.goForward();
  seen.push(await page.title());
  await page.goto(`${site}/index.html`);
  await follow(page, "#fragment");
  await follow(page, "#push");
  seen.push(page.url());
  await page.goBack();
  return [...seen, page.url()];
});

await onPage("finding and reading", "/index.html", async (page) => {
  const seen = [await page.$$eval("li", (items) => items.map((item) => [item.innerText, item.dataset.tons])), await textOf(page, "::-p-xpath(//h1)")];
  seen.push(await (await page.$("::-p-text(Second page)")).isVisible(), (await page.content()).includes("<li data-tons"));
  await page.setContent("<title>Set</title><p style='width: 50px; height: 20px; margin: 0'>New");
  return [...seen, await page.title(), await (await page.$("p")).boundingBox()];
});

await onPage("shadow trees and frames", "/elements.html", async (page) => {
  await page.click("#host >>> button");
  const seen = [await textOf(page, "#host >>> .inside"), await textOf(page, "#result")];
  const outer = await (await page.$("#outer")).contentFrame();
  for (const frame of [outer.childFrames()[0], await page.waitForFrame((each) => each.url().startsWith(crossSite))]) {
    await frame.click("#press");
    seen.push(await textOf(frame, "#label"));
  }
  await page.click("#swap");
  return [...seen, await settled(await page.waitForFrame((each) => each.url().endsWith("?second")), "#label"), page.frames().length];
});

await onPage("clicking, hovering, scrolling and keys", "/pointer.html", async (page) => {
  await page.click("#button");
  await page.click("#double", { count: 2 });
  await page.type("#keys", "ab");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Backspace");
  await page.click("#cover");
  await page.click("#covered");
  await page.hover("#menu");
  await page.locator("#menu-item").click();
  await page.click("#far");
  return [await page.evaluate("document.querySelector('#keys').value"), await textOf(page, "#result"), await page.evaluate("scrollY > 2000")];
});

await onPage("form controls", "/form.html", async (page) => {
  const values = { name: "Åse", port: "Oslo", notes: "two\nlines", guests: "3", day: "2030-05-17", speed: "8", editor: "Rich" };
  for (const [id, value] of Object.entries(values)) await page.locator(`#${id}`).fill(value);
  await page.click("#meals");
  await page.click("#cabin");
  const seen = [await page.select("#ship", "maud"), await page.select("#extras", "bike", "car"), await textOf(page, "#editor")];
  await follow(page, "#submit");
  return [...seen, await textOf(page, "#result")];
});

await onPage("waiting and timing out", "/dynamic.html", async (page) => {
  await page.click("#start");
  await page.waitForSelector("#late", { visible: true });
  await page.waitForFunction("document.querySelector('#status').textContent === 'ready'", { polling: "mutation" });
  await page.waitForSelector("#spinner", { hidden: true });
  return [await failure(page.waitForSelector("#never", { timeout: 100 })), await page.evaluate("document.body.innerText")];
});

await onPage("a signed-in session, saved and restored", "/account", async (page, context) => {
  const seen = [await page.title()];
  await page.type("#user", "nansen");
  await page.type("#password", "secret");
  await follow(page, "#submit");
  await follow(page, "#orders");
  seen.push(await textOf(page, "#theme"));
  const cookies = await context.cookies();
  await context.deleteCookie(...cookies);
  await page.reload();
  const other = await browser.createBrowserContext();
  await other.setCookie(...cookies);
  const restored = await other.newPage();
  await restored.goto(`${site}/account`);
  seen.push(cookies.map(({ name, value, domain, httpOnly, sameSite }) => [name, value, domain, httpOnly, sameSite]), await page.title(), await textOf(restored, "#user"));
  await other.close();
  return seen;
});

await onPage("scripts, handles and exposed functions", null, async (page) => {
  await page.evaluateOnNewDocument("window.early = document.readyState");
  await page.exposeFunction("exposed", (a, b) => a + b);
  await page.goto(`${site}/scripts.html`);
  await page.click("#call");
  const fleet = await page.evaluateHandle("fleet");
  const seen = [await settled(page), await page.evaluate("early"), await fleet.evaluate((value, index) => value.ships[index], 1)];
  seen.push([...(await fleet.getProperties()).keys()], await fleet.jsonValue(), String(await page.evaluate(async () => 2n ** 70n)));
  await page.addScriptTag({ content: "fleet.name = 'Added'" });
  seen.push(await page.evaluate("fleet.name"), await page.evaluate("missing").catch((error) => error.message.split("\n")[0]));
  await page.reload();
  return [...seen, await failure(fleet.jsonValue())];
});

await onPage("console output and errors", "/scripts.html", async (page) => {
  const messages = [];
  page.on("console", (message) => messages.push([message.type(), message.text()]));
  await page.click("#log");
  const [error] = await Promise.all([next(page, "pageerror"), page.click("#throw")]);
  return [messages, error.name, error.message];
});

await onPage("dialogs", "/dialogs.html", async (page) => {
  const seen = [];
  page.on("dialog", (dialog) => {
    seen.push([dialog.type(), dialog.message(), dialog.defaultValue()]);
    return dialog.type() === "confirm" ? dialog.dismiss() : dialog.accept("Maud");
  });
  for (const button of ["#alert", "#confirm", "#prompt"]) {
    await page.click(button);
    seen.push(await textOf(page, "#result"));
  }
  return seen;
});

await onPage("popups", "/dialogs.html", async (page, context) => {
  const [popup] = await Promise.all([next(page, "popup"), page.click("#popup")]);
  await popup.locator("#reply").click();
  const seen = [await popup.title(), popup.target().opener() === page.target()];
  await Promise.all([next(popup, "close"), popup.evaluate("setTimeout(close)").catch(() => {})]);
  await page.bringToFront();
  seen.push(await settled(page));
  await page.click("#new-tab");
  const tab = await (await context.waitForTarget((target) => target.url().endsWith("/second.html"))).page();
  return [...seen, await settled(tab, "#visits")];
});

await onPage("uploads and downloads", "/dialogs.html", async (page, context) => {
  const [chooser] = await Promise.all([page.waitForFileChooser(), page.click("#file")]);
  await chooser.accept([uploadFile]);
  const seen = [await settled(page)];
  await (await page.$("#file")).uploadFile(import.meta.filename);
  await page.waitForSelector("::-p-text(workflows.js)");
  const session = await browser.target().createCDPSession();
  await session.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath: scratch, browserContextId: context.id, eventsEnabled: true });
  const saved = new Promise((resolve) => session.on("Browser.downloadProgress", ({ state }) => state === "completed" && resolve()));
  await Promise.all([saved, page.click("#download")]);
  return [...seen, readFileSync(join(scratch, "report.csv"), "utf8")];
});

await onPage("observing requests and setting headers", null, async (page) => {
  await page.setExtraHTTPHeaders({ "x-note": "from the driver" });
  const document = await page.goto(`${site}/network.html`);
  const [response] = await Promise.all([page.waitForResponse(`${site}/api/ships`), page.click("#load")]);
  const seen = [(await document.text()).length, await response.json(), response.headers()["content-type"], response.request().resourceType()];
  const [posted] = await Promise.all([page.waitForRequest(`${site}/echo`), page.evaluate("fetch('/echo', { method: 'POST', body: 'cargo' }).then(() => {})")]);
  return [...seen, posted.method(), await posted.fetchPostData()];
});

await onPage("blocking, altering and mocking requests", null, async (page) => {
  const seen = [];
  const handlers = [
    (request) => request.abort(),
    (request) => request.continue({ headers: { ...request.headers(), "x-note": "altered" } }),
    (request) => request.respond({ contentType: "image/svg+xml", body: "<svg xmlns='http://www.w3.org/2000/svg' width='7' height='7'/>" }),
  ];
  await page.setCacheEnabled(false);
  await page.setRequestInterception(true);
  page.on("request", (request) => (/flag|api/.test(request.url()) ? handlers[seen.length](request) : request.continue()));
  while (seen.length < handlers.length) {
    await page.goto(`${site}/network.html`);
    await page.click("#load");
    seen.push([await settled(page, "#image-state"), await settled(page)]);
  }
  return seen;
});

await onPage("authenticating", null, async (page) => {
  await page.authenticate({ username: "nansen", password: "secret" });
  return (await page.goto(`${site}/protected`)).text();
});

await onPage("emulation and permissions", null, async (page, context) => {
  await page.emulate({ userAgent: "Ferry", viewport: { width: 500, height: 400, deviceScaleFactor: 2, hasTouch: true } });
  await page.emulateTimezone("Asia/Tokyo");
  await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
  await context.setPermission(site, { permission: { name: "geolocation" }, state: "granted" });
  await page.setGeolocation({ latitude: 60, longitude: 5 });
  await page.goto(`${site}/index.html`);
  return page.evaluate(`(async () => [
    innerWidth, devicePixelRatio, navigator.userAgent, new Date(0).getHours(), matchMedia("(prefers-color-scheme: dark)").matches,
    await new Promise((resolve, reject) => navigator.geolocation.getCurrentPosition(({ coords }) => resolve(coords.latitude), reject)),
  ])()`);
});

await onPage("an accessibility snapshot", "/login.html", async (page) => {
  const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];
  const nodes = flatten(await page.accessibility.snapshot());
  await (await nodes.find(({ role }) => role === "textbox").elementHandle()).type("nansen");
  await page.type("#password", "secret");
  await follow(page, "::-p-aria(Sign in[role='button'])");
  return [nodes.map(({ role, name }) => [role, name.trim()]), await page.title()];
});

await onPage("screenshots and PDF", "/index.html", async (page) => {
  await page.addStyleTag({ content: "body { margin: 0; height: 900px } h1 { margin: 0; width: 120px; height: 40px }" });
  const pictures = [await page.screenshot(), await page.screenshot({ fullPage: true }), await (await page.$("h1")).screenshot()];
  return [pictures.map(pngSize), Buffer.from(await page.pdf()).toString("latin1", 0, 5)];
});

await browser.disconnect();
process.exit();
