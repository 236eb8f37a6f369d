import { readFileSync } from "node:fs";

import { chromium } from "playwright-core";

import { crossSite, httpUrl, pngSize, site, uploadFile, workflow } from "../workflow.js";

const browser = await chromium.connectOverCDP(httpUrl);
const failure = (promise) => promise.then(() => "no error", (error) => /net::\w+/.exec(error.message)?.[0] ?? error.name);
const settled = (page, selector = "#result") => page.locator(selector).filter({ hasText: /./ }).textContent();

/** Runs the steps on a page of a new context, which is at `path` if there is one. */
const onPage = (name, path, steps, options = {}) =>
  workflow(name, async () => {
    const context = await browser.newContext({ baseURL: site, ...options });
    context.setDefaultTimeout(15_000);
    try {
      const page = await context.newPage();
      if (path) await page.goto(path);
      return await steps(page, context);
    } finally {
      await context.close();
    }
  });

await workflow("tabs, contexts and reconnecting", async () => {
  const first = await chromium.connectOverCDP(httpUrl);
  const [context] = first.contexts();
  const [kept, closed] = [await context.newPage(), await context.newPage()];
  await kept.goto(`${site}/index.html`);
  await kept.bringToFront();
  await closed.close();
  await (await first.newContext()).newPage();
  await first.close();
  const second = await chromium.connectOverCDP(httpUrl);
  const pages = second.contexts().flatMap((each) => each.pages());
  const found = pages.find((page) => page.url().endsWith("/index.html"));
  const seen = [closed.isClosed(), pages.map((page) => page.url()).sort(), await found.title()];
  await found.close();
  await second.close();
  return seen;
});

await onPage("redirects and slow loads", null, async (page) => {
  const response = await page.goto("/redirect?to=/index.html");
  const seen = [page.url(), response.status(), response.request().redirectedFrom().url(), await page.title()];
  await page.goto("/slow?ms=50&type=text/html&chunk=<p>Half&body=way", { waitUntil: "networkidle" });
  return [...seen, await page.textContent("p"), (await page.goto("/respond?status=404&body=gone")).status()];
});

await onPage("failing loads", null, async (page, context) => [
  await failure(page.goto("/broken")),
  await failure((await context.newPage()).goto("/stall", { timeout: 200 })),
]);

await onPage("reload, history and same-document changes", "/index.html", async (page) => {
  await page.click("#next");
  await page.waitForURL("**/second.html");
  await page.reload();
  const seen = [await page.textContent("#visits")];
  await page.goBack();
  seen.push(await page.title());
  await page.goForward();
  seen.push(await page.title());
  await page.goto("/index.html");
  await page.click("#fragment");
  await page.waitForURL(/#ships/);
  await page.click("#push");
  await page.waitForURL(/view=map/);
  await page.goBack();
  return [...seen, page.url()];
});

await onPage("finding and reading", "/index.html", async (page) => {
  const ships = page.getByRole("listitem");
  const seen = [await ships.allInnerTexts(), await ships.nth(1).getAttribute("data-tons"), await page.locator("//h1").innerHTML()];
  seen.push(await page.getByText("Second page").isVisible(), (await page.content()).includes("<li data-tons"));
  await page.setContent("<title>Set</title><p style='width: 50px; height: 20px; margin: 0'>New");
  return [...seen, await page.title(), await page.locator("p").boundingBox()];
});

await onPage("shadow trees and frames", "/elements.html", async (page) => {
  await page.click("#shadow-button");
  const seen = [await page.textContent(".inside"), await page.textContent("#result")];
  for (const frame of [page.frameLocator("#outer").frameLocator("#inner"), page.frameLocator("#cross")]) {
    await frame.locator("#press").click();
    seen.push(await frame.locator("#label").textContent());
  }
  await page.click("#swap");
  seen.push(await page.frameLocator("#changing").getByText("second").textContent());
  return [...seen, page.frames().map((frame) => frame.name()).sort(), page.frame("cross").url().startsWith(crossSite)];
});

await onPage("clicking, hovering, scrolling and keys", "/pointer.html", async (page) => {
  await page.click("#button");
  await page.dblclick("#double");
  await page.locator("#keys").pressSequentially("ab");
  await page.keyboard.press("Shift+ArrowLeft");
  await page.keyboard.press("Backspace");
  const covered = await failure(page.click("#covered", { timeout: 300 }));
  await page.click("#cover");
  await page.click("#covered");
  await page.hover("#menu");
  await page.click("#menu-item");
  await page.click("#far");
  return [covered, await page.inputValue("#keys"), await page.textContent("#result"), await page.evaluate("scrollY > 2000")];
});

await onPage("form controls", "/form.html", async (page) => {
  const values = { Name: "Åse", Port: "Oslo", Notes: "two\nlines", Guests: "3", Day: "2030-05-17", Speed: "8", Editor: "Rich" };
  for (const [label, value] of Object.entries(values)) await page.getByLabel(label).fill(value);
  await page.check("#meals");
  await page.getByLabel("Cabin").check();
  await page.selectOption("#ship", { label: "Maud" });
  await page.selectOption("#extras", ["bike", "car"]);
  const seen = [await page.isChecked("#deck"), await page.isDisabled("#locked"), await page.textContent("#editor")];
  await page.press("#name", "Enter");
  return [...seen, await settled(page)];
});

await onPage("waiting and timing out", "/dynamic.html", async (page) => {
  await page.click("#start");
  await page.waitForSelector("#late");
  await page.getByText("ready").waitFor();
  await page.locator("#spinner").waitFor({ state: "detached" });
  return [await failure(page.waitForSelector("#never", { timeout: 100 })), await page.innerText("body")];
});

await onPage("a signed-in session, saved and restored", "/account", async (page, context) => {
  const seen = [await page.title()];
  await page.fill("#user", "nansen");
  await page.fill("#password", "secret");
  await page.click("#submit");
  await page.click("#orders");
  seen.push(await settled(page, "#theme"));
  const storageState = await context.storageState();
  await context.clearCookies();
  await page.reload();
  const restored = await browser.newPage({ storageState });
  await restored.goto(`${site}/account/orders`);
  seen.push(storageState, await page.title(), await restored.innerText("body"));
  await restored.close();
  return seen;
});

await onPage("scripts, handles and exposed functions", null, async (page) => {
  await page.addInitScript("window.early = document.readyState");
  await page.exposeFunction("exposed", (a, b) => a + b);
  await page.goto("/scripts.html");
  await page.click("#call");
  const fleet = await page.evaluateHandle("fleet");
  const seen = [await settled(page), await page.evaluate("early"), await fleet.evaluate((value, index) => value.ships[index], 1)];
  seen.push([...(await fleet.getProperties()).keys()], await fleet.jsonValue(), String(await page.evaluate(async () => [2n ** 70n, NaN])));
  await page.addScriptTag({ content: "fleet.name = 'Added'" });
  seen.push(await page.evaluate("fleet.name"), await page.evaluate("missing").catch((error) => error.message.split("\n")[0]));
  await page.reload();
  return [...seen, await failure(fleet.jsonValue())];
});

await onPage("console output and errors", "/scripts.html", async (page) => {
  const messages = [];
  page.on("console", (message) => messages.push([message.type(), message.text()]));
  await page.click("#log");
  const [error] = await Promise.all([page.waitForEvent("pageerror"), page.click("#throw")]);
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
    seen.push(await page.textContent("#result"));
  }
  await page.evaluate("onbeforeunload = (event) => event.preventDefault(); 0");
  await Promise.all([page.waitForEvent("close"), page.close({ runBeforeUnload: true })]);
  return seen;
});

await onPage("popups", null, async (page, context) => {
  await context.addInitScript("window.early = document.readyState");
  await page.goto("/dialogs.html");
  const [popup] = await Promise.all([page.waitForEvent("popup"), page.click("#popup")]);
  await popup.waitForLoadState();
  const seen = [await popup.title(), await popup.evaluate("typeof early"), (await popup.opener()) === page];
  await popup.click("#reply");
  seen.push(await settled(page));
  await Promise.all([popup.waitForEvent("close"), popup.evaluate("setTimeout(close)").catch(() => {})]);
  const [tab] = await Promise.all([context.waitForEvent("page"), page.click("#new-tab")]);
  await tab.waitForLoadState();
  const [blank] = await Promise.all([page.waitForEvent("popup"), page.evaluate("open().document.title = 'Blank'")]);
  await page.goto("/index.html");
  const [aside] = await Promise.all([context.waitForEvent("page"), page.click("#next", { modifiers: ["Control"] })]);
  await aside.waitForLoadState();
  return [...seen, aside.url(), page.url(), tab.url(), await tab.evaluate("[early, opener]"), await blank.title()];
});

await onPage("uploads and downloads", "/dialogs.html", async (page) => {
  await page.setInputFiles("#file", { name: "made.txt", mimeType: "text/plain", buffer: Buffer.from("In memory") });
  const seen = [await settled(page)];
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#file")]);
  await chooser.setFiles(uploadFile);
  seen.push(await page.getByText("upload.txt").textContent());
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  return [...seen, download.suggestedFilename(), readFileSync(await download.path(), "utf8"), await page.title()];
});

await onPage("observing requests and setting headers", null, async (page) => {
  const finished = [];
  page.on("requestfinished", (request) => finished.push(`${request.resourceType()} ${request.url()}`));
  await page.setExtraHTTPHeaders({ "x-note": "from the driver" });
  await page.goto("/network.html");
  const [response] = await Promise.all([page.waitForResponse("**/api/ships"), page.click("#load")]);
  const seen = [await response.json(), await response.headerValue("content-type"), await response.request().headerValue("x-note")];
  const [posted] = await Promise.all([page.waitForRequest("**/echo"), page.evaluate("fetch('/echo', { method: 'POST', body: 'cargo' }).then(() => {})")]);
  return [...seen, posted.postData(), finished.filter((each) => /^(document|fetch).*(html|ships)$/.test(each))];
});

await onPage("blocking, altering and mocking requests", null, async (page) => {
  const seen = [];
  const handlers = [
    (route) => route.abort(),
    (route) => route.continue({ headers: { ...route.request().headers(), "x-note": "altered" } }),
    (route) => route.fulfill({ contentType: "image/svg+xml", body: "<svg xmlns='http://www.w3.org/2000/svg' width='7' height='7'/>" }),
  ];
  for (const handler of handlers) {
    await page.route(/flag|api/, handler);
    await page.goto("/network.html");
    await page.click("#load");
    seen.push([await settled(page, "#image-state"), await settled(page)]);
    await page.goto("about:blank");
  }
  return seen;
});

await onPage("authenticating", "/protected", (page) => page.innerText("body"), { httpCredentials: { username: "nansen", password: "secret" } });

await onPage(
  "emulation and permissions",
  "/index.html",
  (page) =>
    page.evaluate(`(async () => [
      innerWidth, innerHeight, navigator.userAgent, navigator.language, new Date(0).getHours(),
      matchMedia("(prefers-color-scheme: dark)").matches, (await navigator.permissions.query({ name: "geolocation" })).state,
      await new Promise((resolve, reject) => navigator.geolocation.getCurrentPosition(({ coords }) => resolve(coords.latitude), reject)),
    ])()`),
  {
    ...{ viewport: { width: 500, height: 400 }, userAgent: "Ferry", locale: "nb-NO", timezoneId: "Asia/Tokyo", colorScheme: "dark" },
    ...{ permissions: ["geolocation"], geolocation: { latitude: 60, longitude: 5 } },
  },
);

await onPage("an accessibility snapshot", "/login.html", async (page) => {
  const snapshot = await page.locator("body").ariaSnapshot();
  await page.getByRole("button", { name: /button "(.*)"/.exec(snapshot)[1] }).click();
  await page.waitForURL("**/session");
  return [snapshot, await page.title()];
});

await onPage("screenshots", "/index.html", async (page) => {
  await page.addStyleTag({ content: "body { margin: 0; height: 900px } h1 { margin: 0; width: 120px; height: 40px }" });
  return [await page.screenshot(), await page.screenshot({ fullPage: true }), await page.locator("h1").screenshot()].map(pngSize);
});

await browser.close();
process.exit();
