import { startChromedriver } from "../../support/chromedriver.js";

export { skipWithoutChromedriver as skip } from "../../support/chromedriver.js";
export const start = startChromedriver;
