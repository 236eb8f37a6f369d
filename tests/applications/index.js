// The application suite. Each has `start()`, which gives `{origin, close}`; the `path` to open, if not "/"; and
// `flow(user, server)`, which goes on from there. `skip` is the reason why it cannot run now, if any.
import { built } from "./built.js";
import { djangoAdmin } from "./django_admin.js";
import { libraries } from "./libraries.js";

export const applications = [...libraries, djangoAdmin, ...built];
