// What the light engine cannot do yet. A test that needs one of these runs on Chromium alone, until its line
// is deleted here.
export const lightGaps = {};

/** node:test's `skip` option for a test with these needs. */
export function skipFor(engine, needs) {
  const missing = engine === "light" && needs.find((need) => need in lightGaps);
  return missing ? `the light engine lacks ${lightGaps[missing]}` : false;
}
