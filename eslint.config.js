import js from "@eslint/js";
import globals from "globals";

// Scripts that run in a page, where the test harness and other scripts add globals that no linter can see.
const testPageScripts = ["tests/web/**", "tests/pages/**", "tests/support/resources/**", "tests/applications/sources/**"];

export default [
  { ignores: ["build/", "build-*/"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  { files: ["examples/scripts/**"], languageOptions: { globals: { Page: "readonly", console: "readonly" } } },
  { ignores: ["src/**", "examples/*/**"], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ["src/**", "examples/shop/**", "**/*.page.js"], languageOptions: { globals: globals.browser } },
  { files: testPageScripts, rules: { "no-undef": "off" } },
];
