// The Emulation domain, and the Page domain's pictures, against Chromium.
import { inflateSync } from "node:zlib";

import { differential } from "../../support/differential.js";

const compare = differential();
const phone = { width: 400, height: 300, deviceScaleFactor: 1, mobile: false };
const nextFrames = "new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))";
const matching = (...queries) => `${JSON.stringify(queries)}.filter((query) => matchMedia(query).matches)`;

/** A PNG's size, and its first pixel, which no row filter changes. */
function readPng({ data }) {
  const file = Buffer.from(data, "base64");
  const chunks = [];
  for (let at = 8; at < file.length; at += file.readUInt32BE(at) + 12) {
    if (file.toString("latin1", at + 4, at + 8) === "IDAT") chunks.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
  }
  const [red, green, blue, alpha] = inflateSync(Buffer.concat(chunks)).subarray(1, 5);
  return { width: file.readUInt32BE(16), height: file.readUInt32BE(20), pixel: [red, green, blue, file[25] === 6 ? alpha : 255] };
}

async function openSmall(page, markup) {
  await page.setUp("Emulation.setDeviceMetricsOverride", phone);
  await page.open(markup);
}

compare("device metrics", async (page) => {
  await page.open("<style>@media (max-width: 500px) { p { color: red } }</style><p>Text");
  const before = await page.evaluate("addEventListener('resize', () => (window.resized = innerWidth)); innerWidth");
  const screenOrientation = { type: "portraitPrimary", angle: 90 };
  await page.call("Emulation.setDeviceMetricsOverride", { ...phone, deviceScaleFactor: 2, screenWidth: 500, screenHeight: 700, screenOrientation });
  await page.evaluate(nextFrames);
  await page.effect(`[resized, innerHeight, devicePixelRatio, screen.width, screen.height, screen.orientation.type, screen.orientation.angle,
    getComputedStyle(document.querySelector("p")).color, ${matching("(resolution: 2dppx)", "(device-width: 500px)")}]`);
  for (const bad of [{ width: -1 }, { screenWidth: -1 }, { deviceScaleFactor: -1 }, { scale: 0 }, { screenOrientation: { ...screenOrientation, angle: 360 } }]) {
    await page.call("Emulation.setDeviceMetricsOverride", { ...phone, ...bad });
  }
  await page.call("Emulation.clearDeviceMetricsOverride");
  await page.effect(`new Promise(function check(resolve) { innerWidth === ${before} ? resolve(devicePixelRatio) : requestAnimationFrame(() => check(resolve)) })`);
});

compare("a mobile device obeys the viewport element", async (page) => {
  await page.call("Emulation.setDeviceMetricsOverride", { ...phone, width: 490, mobile: true });
  for (const content of ["", "width=device-width, initial-scale=1", "width=700"]) {
    await page.open(`${content && `<meta name="viewport" content="${content}">`}<p>Text`);
    await page.effect("[document.documentElement.clientWidth, screen.width, visualViewport.scale.toFixed(2)]");
  }
});

compare("a popup has a device of its own", async (page) => {
  await openSmall(page, "<p>");
  await page.setUp("Target.setDiscoverTargets", { discover: true }, null);
  const created = page.next("Target.targetCreated", ({ targetInfo }) => targetInfo.openerId === page.targetId);
  await page.evaluate("window.popup = open(); 0");
  const { sessionId } = await page.setUp("Target.attachToTarget", { targetId: (await created).targetInfo.targetId, flatten: true }, null);
  await page.call("Emulation.setDeviceMetricsOverride", { ...phone, width: 600 }, { sessionId });
  await page.effect("[innerWidth, popup.innerWidth]");
});

compare("overrides end with their session", async (page) => {
  await page.open("<p>");
  const state = `[${matching("print")}, Intl.DateTimeFormat().resolvedOptions().timeZone === "Asia/Tokyo", navigator.maxTouchPoints]`;
  const { sessionId } = await page.setUp("Target.attachToTarget", { targetId: page.targetId, flatten: true }, null);
  await page.setUp("Emulation.setEmulatedMedia", { media: "print" }, sessionId);
  await page.setUp("Emulation.setTimezoneOverride", { timezoneId: "Asia/Tokyo" }, sessionId);
  await page.effect(state);
  await page.setUp("Target.detachFromTarget", { sessionId }, null);
  await page.evaluate(nextFrames);
  await page.effect(state);
});

compare("media, touch and focus", async (page) => {
  await page.open("<style>@media print { p { color: red } } @media (prefers-color-scheme: dark) { p { opacity: 0.5 } }</style><p id=p>Text");
  await page.call("Emulation.setFocusEmulationEnabled", { enabled: true });
  await page.effect("document.hasFocus()");
  const state = `[getComputedStyle(p).color, getComputedStyle(p).opacity, ${matching("screen", "(prefers-reduced-motion)", "(forced-colors: active)")}]`;
  await page.evaluate("window.list = matchMedia('(prefers-color-scheme: dark)'); window.changed = new Promise((resolve) => (list.onchange = (event) => resolve(event.matches))); 0");
  const features = [{ name: "prefers-color-scheme", value: "dark" }, { name: "prefers-reduced-motion", value: "reduce" }, { name: "forced-colors", value: "" }];
  await page.call("Emulation.setEmulatedMedia", { features });
  await page.effect("changed");
  await page.effect(state);
  for (const params of [{ media: "print" }, {}]) {
    await page.call("Emulation.setEmulatedMedia", params);
    await page.effect(state);
  }
  await page.call("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: 0 });
  await page.call("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: 5 });
  await page.open("<p>");
  await page.effect(`[navigator.maxTouchPoints, "ontouchstart" in window, ${matching("(pointer: coarse)", "(hover: none)")}]`);
  await page.effect("(document.body.ontouchend = (event) => (window.heard = event.type)), document.body.dispatchEvent(new Event('touchend')), heard");
  await page.call("Emulation.setTouchEmulationEnabled", { enabled: false });
  await page.open("<p>");
  await page.effect(`[navigator.maxTouchPoints, "ontouchstart" in window, ${matching("(pointer: coarse)")}]`);
});

compare("locale and time zone", async (page) => {
  await page.open("<p>");
  const state = "[(1234.5).toLocaleString(), navigator.language, new Date(0).getHours(), Intl.DateTimeFormat().resolvedOptions().timeZone]";
  await page.call("Emulation.setLocaleOverride", { locale: "!!" });
  await page.call("Emulation.setTimezoneOverride", { timezoneId: "Sea/Atlantis" });
  await page.call("Emulation.setLocaleOverride", { locale: "de-DE" });
  await page.call("Emulation.setTimezoneOverride", { timezoneId: "Asia/Tokyo" });
  await page.effect(state);
  await page.call("Emulation.setLocaleOverride");
  await page.call("Emulation.setTimezoneOverride", { timezoneId: "Europe/Oslo" });
  await page.effect(state);
});

const grant = (page, permission) => page.setUp("Browser.grantPermissions", { permissions: [permission], browserContextId: page.browserContextId }, null);

compare("geolocation", async (page) => {
  await page.open("<p>");
  const locate = "new Promise((resolve) => navigator.geolocation.getCurrentPosition(({ coords }) => resolve(coords.toJSON()), ({ code }) => resolve(code)))";
  await page.call("Emulation.setGeolocationOverride", { latitude: 100, longitude: 0, accuracy: 1 });
  await page.call("Emulation.setGeolocationOverride", { latitude: 59.9, longitude: 10.7, accuracy: 5, altitude: 12 });
  await page.effect(locate);
  await grant(page, "geolocation");
  await page.effect(locate);
  await page.evaluate("window.moved = new Promise((resolve) => navigator.geolocation.watchPosition(({ coords }) => coords.latitude === 1 && resolve(coords.longitude))); 0");
  await page.call("Emulation.setGeolocationOverride", { latitude: 1, longitude: 2, accuracy: 0 });
  await page.effect("moved");
  await page.open("<p>");
  await page.call("Emulation.setGeolocationOverride");
  await page.effect(locate);
  await page.call("Emulation.clearGeolocationOverride");
});

compare("idleness", async (page) => {
  await page.open("<p>");
  await page.effect("new IdleDetector().start().catch(({ name }) => name)");
  await grant(page, "idleDetection");
  const expectChange = "window.changed = new Promise((resolve) => (detector.onchange = () => resolve([detector.userState, detector.screenState]))); 0";
  await page.call("Emulation.setIdleOverride", { isUserActive: false, isScreenUnlocked: false });
  await page.evaluate(`window.detector = new IdleDetector(); ${expectChange}; detector.start()`);
  await page.effect("changed");
  await page.evaluate(expectChange);
  await page.call("Emulation.clearIdleOverride");
  await page.effect("changed");
});

compare("scripts can be switched off", async (page) => {
  for (const value of [true, false]) {
    await page.call("Emulation.setScriptExecutionDisabled", { value });
    await page.open('<script>var ran = true</script><body onload="window.loaded = true"><noscript><p id="plain"></p></noscript>');
    await page.effect("[typeof ran, typeof loaded, typeof plain]");
  }
});

compare("a throttled processor is slower", async (page) => {
  await page.open("<p>");
  // Time in which a running script is kept waiting. Only a lower bound is safe on a busy machine.
  const isMostlyStalled = `(() => {
    let stalled = 0;
    for (let last = performance.now(), end = last + 200, now; last < end; last = now) if ((now = performance.now()) - last > 0.5) stalled += now - last;
    return stalled > 100;
  })()`;
  await page.call("Emulation.setCPUThrottlingRate", { rate: 20 });
  await page.effect(isMostlyStalled);
  await page.call("Emulation.setCPUThrottlingRate", { rate: 1 });
});

compare("text scale", async (page) => {
  for (const params of [{ scale: 2 }, {}]) {
    await page.call("Emulation.setEmulatedOSTextScale", params);
    for (const meta of ["", '<meta name="text-scale" content="scale">']) {
      await page.open(`${meta}<p id="p" style="width: calc(100px * env(preferred-text-scale))">Text`);
      await page.effect("[getComputedStyle(p).width, getComputedStyle(p).fontSize]");
    }
  }
});

compare("layout metrics and screenshots", async (page) => {
  await openSmall(page, '<body style="margin: 0"><div style="height: 500px; background: red"></div><div style="height: 500px; background: blue"></div>');
  await page.evaluate(`scrollTo(0, 600); ${nextFrames}`);
  await page.call("Page.getLayoutMetrics");
  const clip = { x: 0, y: 10, width: 20, height: 10, scale: 2 };
  for (const params of [{}, { clip, captureBeyondViewport: true }, { captureBeyondViewport: true }, { format: "gif" }, { clip: { ...clip, width: 0 } }]) {
    await page.call("Page.captureScreenshot", params, { show: readPng });
  }
  for (const format of ["jpeg", "webp"]) await page.call("Page.captureScreenshot", { format, quality: 50 }, { show: ({ data }) => data.slice(0, 4) });
  await page.setUp("Emulation.setDeviceMetricsOverride", { ...phone, deviceScaleFactor: 2 });
  await page.call("Page.captureScreenshot", {}, { show: readPng });
});

compare("the default background, and vision deficiencies", async (page) => {
  await openSmall(page, "<p>");
  for (const color of [{ r: 0, g: 0, b: 0, a: 0 }, { r: 0, g: 128, b: 0 }, undefined]) {
    await page.call("Emulation.setDefaultBackgroundColorOverride", { color });
    await page.call("Page.captureScreenshot", {}, { show: readPng });
  }
  await page.evaluate("document.documentElement.style.background = 'rgb(200, 40, 40)'");
  for (const type of ["achromatopsia", "protanopia", "deuteranopia", "tritanopia", "reducedContrast", "none", "other"]) {
    await page.call("Emulation.setEmulatedVisionDeficiency", { type });
    await page.call("Page.captureScreenshot", {}, { show: (shot) => readPng(shot).pixel.map((channel) => Math.round(channel / 16)) });
  }
  await page.open('<body style="margin: 0"><div style="height: 100px; background: black"></div>');
  await page.call("Emulation.setEmulatedVisionDeficiency", { type: "blurredVision" });
  await page.call("Page.captureScreenshot", { clip: { x: 50, y: 99, width: 20, height: 20, scale: 1 } }, { show: (shot) => readPng(shot).pixel[0] > 20 });
});

compare("a screencast shows each change", async (page) => {
  await openSmall(page, '<html style="background: red">');
  async function awaitColor(red) {
    for (;;) {
      const frame = await page.next("Page.screencastFrame");
      page.socket.send("Page.screencastFrameAck", { sessionId: frame.sessionId }, page.sessionId);
      if (readPng(frame).pixel[0] === red) return { ...readPng(frame), metadata: { ...frame.metadata, monotonicTimestamp: undefined } };
    }
  }
  page.note((await Promise.all([awaitColor(255), page.setUp("Page.startScreencast", { format: "png", maxWidth: 200 })]))[0]);
  page.note((await Promise.all([awaitColor(0), page.evaluate("document.documentElement.style.background = 'blue'")]))[0]);
  await page.call("Page.stopScreencast");
});

/** The size of each sheet. Dictionaries may be inside compressed streams. */
function readPdf(file) {
  const streams = [...file.toString("latin1").matchAll(/\/ObjStm.*?stream\r?\n(.*?)endstream/gs)];
  const text = [file, ...streams.map(([, bytes]) => inflateSync(Buffer.from(bytes, "latin1")))].map((part) => part.toString("latin1")).join();
  return [...text.matchAll(/\/MediaBox\s*\[\s*0 0 ([\d.]+) ([\d.]+)/g)].map(([, width, height]) => `${Math.round(width)}x${Math.round(height)}`);
}

compare("printToPDF", async (page) => {
  await openSmall(page, "<style>@media print { div { height: 2200px } }</style><div>Text</div>");
  const show = ({ data }) => readPdf(Buffer.from(data, "base64"));
  for (const params of [
    ...[{}, { landscape: true }, { scale: 0.5 }, { paperWidth: 4, paperHeight: 12, marginTop: 0, marginBottom: 0 }, { pageRanges: "1, 3-" }],
    ...[{ scale: 9 }, { paperWidth: 0 }, { marginTop: -1 }, { marginTop: 99 }, { pageRanges: "9" }, { pageRanges: "x" }, { pageRanges: "2-1" }],
  ]) {
    await page.call("Page.printToPDF", params, { show });
  }
  const { stream: handle } = await page.call("Page.printToPDF", { transferMode: "ReturnAsStream" });
  await page.call("IO.read", { handle, size: 1 << 20 }, { show });
  await page.effect("[innerWidth, matchMedia('print').matches]");
});
