// Stands in for WPT's testharnessreport.js. `wpt_results` resolves to the page's results as JSON.
(() => {
  const harness = /** @type {any} */ (globalThis);
  const { stringify } = JSON;
  const later = setTimeout.bind(globalThis);
  const cancel = clearTimeout.bind(globalThis);
  harness.setup({ output: false, explicit_timeout: true });

  // A page times out when it stops reporting, so a busy machine slows a run without failing it.
  const patience = document.querySelector("meta[name=timeout][content=long]") ? 8000 : 4000;
  let timer = 0;
  let progressed = false;
  function watch() {
    progressed = false;
    timer = later(() => (progressed ? watch() : harness.timeout()), patience);
  }
  harness.add_result_callback(() => (progressed = true));
  watch();

  /** @typedef {{name: string, status: number, message: string | null}} Outcome */
  const value = new Promise((resolve) => {
    harness.add_completion_callback((/** @type {Outcome[]} */ tests, /** @type {Outcome} */ page) => {
      cancel(timer);
      const passed = tests.filter((test) => test.status === 0).map((test) => test.name);
      const failed = tests
        .filter((test) => test.status !== 0)
        .map((test) => [test.name, String(test.message ?? "did not finish").slice(0, 300)]);
      const problem = page.status === 0 ? null : (page.message ?? "timed out");
      resolve(stringify({ passed, failed, problem }));
    });
  });
  Object.defineProperty(globalThis, "wpt_results", { value });
})();
