/** At a server's first start the page says that the engine is compiling. This takes the words away. */

import { request } from "./client/api.js";

await request("GET", "/ready");
document.getElementById("compiling")?.remove();
