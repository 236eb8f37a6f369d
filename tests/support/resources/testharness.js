// The commonly used part of the Web Platform Tests' harness API. It asks little of the browser, so that one
// missing feature fails one test. `harness_results` is a promise of [{name, error}].
(() => {
  const timeoutMs = 10_000;
  const startTimer = setTimeout.bind(globalThis);
  const tests = [];
  const harnessErrors = [];
  const settings = {};
  let isLoaded = false;
  let promiseQueue = Promise.resolve();
  let report;
  globalThis.harness_results = new Promise((resolve) => (report = resolve));

  class AssertionError extends Error {}

  function show(value) {
    if (typeof value === "string") return JSON.stringify(value);
    if (Array.isArray(value)) return `[${value.map(show).join(", ")}]`;
    try {
      return Object.is(value, -0) ? "-0" : String(value);
    } catch {
      return typeof value;
    }
  }

  function describe(error) {
    if (error instanceof AssertionError)
      return [error.message, error.stack.split("\n").find((line) => /\.html:/.test(line))].join("\n");
    return error?.stack ?? show(error);
  }

  function finishIfDone() {
    if (isLoaded && !settings.explicit_done && tests.every((each) => each.isDone))
      report([...tests.map(({ name, error }) => ({ name, error })), ...harnessErrors]);
  }

  class Test {
    isDone = false;
    error = null;
    #cleanups = [];

    constructor(name) {
      this.name = name ?? `test ${tests.length + 1}`;
      tests.push(this);
    }

    step(body, self = this, ...args) {
      if (this.isDone) return undefined;
      try {
        return body.apply(self, args);
      } catch (error) {
        return this.done(describe(error));
      }
    }

    step_func(body) {
      const test = this;
      return function (...args) {
        return test.step(body, this, ...args);
      };
    }

    step_func_done(body = () => {}) {
      const test = this;
      return function (...args) {
        test.step(body, this, ...args);
        test.done();
      };
    }

    unreached_func(description) {
      return this.step_func(() => assertions.assert_unreached(description));
    }

    step_timeout(body, ms, ...args) {
      return startTimer(this.step_func(body), ms, ...args);
    }

    async step_wait(condition) {
      while (!this.isDone && !(await condition())) await new Promise((resolve) => startTimer(resolve, 10));
    }

    add_cleanup(cleanup) {
      this.#cleanups.push(cleanup);
    }

    done(error) {
      if (this.isDone) return;
      this.isDone = true;
      if (typeof error === "string") this.error = error;
      for (const cleanup of this.#cleanups) cleanup();
      finishIfDone();
    }
  }

  function check(holds, problem, description) {
    if (!holds) throw new AssertionError(description ? `${description}: ${problem()}` : problem());
  }

  const comparison = (holds, relation) => (actual, expected, description) =>
    check(
      holds(actual, expected),
      () => `expected ${relation}${show(expected)} but got ${show(actual)}`,
      description,
    );

  const thrownChecks = {
    js: (error, type) => error instanceof type && error.name === type.name,
    dom: (error, name) => error?.name === name && error.constructor.name === "DOMException",
    exactly: Object.is,
  };

  const assertions = {
    assert_equals: comparison(Object.is, ""),
    assert_not_equals: comparison((a, b) => !Object.is(a, b), "anything other than "),
    assert_less_than: comparison((a, b) => a < b, "less than "),
    assert_less_than_equal: comparison((a, b) => a <= b, "at most "),
    assert_greater_than: comparison((a, b) => a > b, "more than "),
    assert_greater_than_equal: comparison((a, b) => a >= b, "at least "),
    assert_in_array: comparison((a, b) => b.includes(a), "one of "),
    assert_regexp_match: comparison((a, b) => b.test(a), "a match for "),
    assert_own_property: comparison(Object.hasOwn, "an object that owns "),
    assert_not_own_property: comparison((a, b) => !Object.hasOwn(a, b), "an object that does not own "),
    assert_class_string: comparison(
      (a, b) => Object.prototype.toString.call(a) === `[object ${b}]`,
      "the class ",
    ),
    assert_true: (actual, description) => assertions.assert_equals(actual, true, description),
    assert_false: (actual, description) => assertions.assert_equals(actual, false, description),
    assert_unreached: (description) => check(false, () => "this must not be reached", description),
    assert_approx_equals: (actual, expected, epsilon, description) =>
      comparison((a, b) => Math.abs(a - b) <= epsilon, "about ")(actual, expected, description),
    assert_array_equals: (actual, expected, description) =>
      comparison((a, b) => a.length === b.length && a.every((item, index) => Object.is(item, b[index])), "")(
        Array.from(actual),
        Array.from(expected),
        description,
      ),
  };

  for (const [kind, isExpected] of Object.entries(thrownChecks)) {
    const checkError = (error, expected, description) =>
      check(
        isExpected(error, expected),
        () => `expected ${expected?.name ?? show(expected)} but got ${show(error)}`,
        description,
      );
    assertions[`assert_throws_${kind}`] = (expected, body, description) => {
      try {
        body();
      } catch (error) {
        return checkError(error, expected, description);
      }
      return check(false, () => `${body} did not throw`, description);
    };
    assertions[`promise_rejects_${kind}`] = (test, expected, promise, description) =>
      promise.then(
        () => check(false, () => "the promise did not reject", description),
        (error) => checkError(error, expected, description),
      );
  }

  Object.assign(globalThis, assertions, {
    format_value: show,
    step_timeout: startTimer,
    setup: (options) => (typeof options === "function" ? options() : Object.assign(settings, options)),
    done() {
      settings.explicit_done = false;
      finishIfDone();
    },
    test(body, name) {
      const test = new Test(name);
      const result = test.step(body, test, test);
      test.done(result instanceof Promise ? "test() ignores a promise; use promise_test()" : undefined);
    },
    async_test(body, name) {
      const test = new Test(typeof body === "function" ? name : body);
      if (typeof body === "function") test.step(body, test, test);
      return test;
    },
    promise_test(body, name) {
      const test = new Test(name);
      promiseQueue = promiseQueue
        .then(() => body.call(test, test))
        .then(
          () => test.done(),
          (error) => test.done(describe(error)),
        );
    },
  });

  function onUncaught(problem) {
    if (!settings.allow_uncaught_exception)
      harnessErrors.push({ name: "no uncaught error", error: describe(problem) });
  }
  addEventListener(
    "error",
    (event) => event.target === globalThis && onUncaught(event.error ?? event.message),
  );
  addEventListener("unhandledrejection", (event) => onUncaught(event.reason));
  addEventListener("load", () =>
    startTimer(() => {
      isLoaded = true;
      finishIfDone();
    }),
  );
  startTimer(() => {
    if (settings.explicit_done || !isLoaded)
      harnessErrors.push({ name: "the page finishes", error: "timed out" });
    isLoaded = true;
    settings.explicit_done = false;
    for (const test of tests) test.done("timed out");
    finishIfDone();
  }, timeoutMs);
})();
