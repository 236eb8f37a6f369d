// For test pages that wait on events and frames.
globalThis.next = (target, type) =>
  new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

globalThis.addFrame = async (properties) => {
  const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), properties));
  await next(frame, "load");
  return frame.contentWindow;
};

globalThis.assert_json_equals = (actual, expected) =>
  assert_equals(JSON.stringify(actual), JSON.stringify(expected));

/** Gives the element, a task after its load, and removes it when the test ends. */
globalThis.addSettledFrame = async (t, properties) => {
  const element = Object.assign(document.createElement("iframe"), properties);
  const loaded = next(element, "load");
  document.body.append(element);
  t.add_cleanup(() => element.remove());
  await loaded;
  await new Promise((resolve) => setTimeout(resolve));
  return element;
};
