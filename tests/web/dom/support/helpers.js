// The first element of the markup, detached.
window.build = (markup) => {
  const holder = document.createElement("div");
  holder.innerHTML = markup;
  return holder.removeChild(holder.firstElementChild);
};

// The same, in the document until the test ends.
window.mount = (t, markup) => {
  const element = document.documentElement.appendChild(window.build(markup));
  t.add_cleanup(() => element.remove());
  return element;
};

window.ids = (nodes) => Array.from(nodes, (node) => node.id).join(" ");
window.nextEvent = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
