/** What must happen before the first paint. It runs a second time with the first file, for hosts that bar inline scripts. */

import "../base/early-theme.js";
import { showFailure } from "./failure.js";

// The page arrives with a message that no script has run.
showFailure(null);

const query = new URLSearchParams(location.search);
// Moodle adds this to the address of any page that it shows in a frame. Its students need the whole playground.
if (query.get("embed") === "1") {
  query.delete("embed");
  history.replaceState(history.state, "", `?${query}${location.hash}`);
}

// A server reads ?embed and ?hide as it writes the page.
const hidden = (query.get("hide") ?? "").split(/[\s,]+/).filter(Boolean);
if (query.has("embed") && "mayEmbed" in document.body.dataset)
  document.body.classList.add("embed", ...hidden.map((panel) => `hide-${panel}`));
