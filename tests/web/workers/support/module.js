import { knots } from "./speed.js";

postMessage([knots, (await import("./speed.js")).knots, import.meta.url === location.href]);
