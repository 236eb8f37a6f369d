// Stands in for WPT's testdriver-vendor.js. Requests for input fail at once, instead of waiting for a person.
(() => {
  const page = /** @type {any} */ (globalThis);
  page.test_driver_internal.in_automation = true;

  // Chromium answers for itself. For the light engine, browser.js takes each question to the nodeDetails tool.
  /** @type {{element: Element, answer: (details: Record<string, string>) => void}[]} */
  const questions = [];
  let wake = () => {};
  /** @type {(element: any, ownKey: string, key: string) => Promise<string>} */
  const ask = (element, ownKey, key) =>
    new Promise((resolve) => {
      if (ownKey in element) return resolve(element[ownKey] ?? "");
      questions.push({ element, answer: (details) => resolve(details[key] ?? "") });
      wake();
    });
  page.test_driver_internal.get_computed_label = (/** @type {Element} */ element) => ask(element, "computedName", "name");
  page.test_driver_internal.get_computed_role = (/** @type {Element} */ element) => ask(element, "computedRole", "role");

  /** Takes the answer to the last question, and marks the element of the next. @param {Record<string, string>} [details] */
  async function nextQuestion(details) {
    if (details) {
      questions[0].element.removeAttribute("data-wpt-asked");
      questions.shift()?.answer(details);
    }
    if (!questions.length) await new Promise((resolve) => (wake = () => resolve(0)));
    questions[0].element.setAttribute("data-wpt-asked", "");
    return "[data-wpt-asked]";
  }
  Object.defineProperty(globalThis, "wpt_question", { value: nextQuestion });
})();
