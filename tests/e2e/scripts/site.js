// The pages that script and REPL tests work on.
import { after } from "node:test";

import { startServer } from "../../support/server.js";

const form = `<title>Ferry</title><h1>Ferry</h1>
<input id=pin type=password><input id=port><input id=bike type=checkbox><input id=file type=file>
<select id=deck><option>lower<option>upper</select>
<button id=book onclick="out.textContent = 'booked ' + port.value">Book</button>
<button id=ask onclick="out.textContent = confirm('Sure?')">Ask</button>
<p id=tip onmouseenter="out.textContent = 'hovered'">Tip</p><p id=out></p>
<ul><li class=fare>12<li class=fare>30</ul><a id=next href=/second>Next</a><div style="height:5000px"></div>
<script>
  addEventListener("keydown", (event) => (window.lastKey = event.key));
  setTimeout(() => document.body.insertAdjacentHTML("beforeend", "<b id=late>Late</b>"), 50);
</script>`;

export async function startSite(routes = {}) {
  const server = await startServer({ routes: { "/": form, "/second": "<title>Second</title><h1>Second</h1>", ...routes } });
  after(() => server.close());
  return server;
}
