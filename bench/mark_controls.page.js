// Gives each control that the browser itself says is visible the class `bench-control`, and counts them.
(() => {
  const roles = [
    "button",
    "link",
    "checkbox",
    "radio",
    "switch",
    "tab",
    "menuitem",
    "combobox",
    "textbox",
    "slider",
  ];
  const selectors = [
    "a[href], button, input, select, textarea, details > summary",
    ...roles.map((role) => `[role=${role}]`),
  ];
  const controls = [...document.querySelectorAll(selectors.join())].filter(
    (element) => element.checkVisibility({ visibilityProperty: true }) && element.getClientRects().length > 0,
  );
  for (const control of controls) control.classList.add("bench-control");
  return controls.length;
})();
