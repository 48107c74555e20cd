/** Written into each page, so that it runs even if none of the site's files arrives. */

import "./early.js";
import "../base/first-visit.js";
import { parsed, siteFile } from "../client/site-files.js";
import { showFailure } from "./failure.js";

parsed.then(() => siteFile("first")).catch(showFailure);
