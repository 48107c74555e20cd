/** Mounts the page's parts, then puts the first data on screen. */

import { onConnection } from "./client/api.js";
import { arrive } from "./exchange/arrival.js";
import { mountExchange } from "./exchange/listeners.js";
import { mountPanels } from "./panels/index.js";
import { complain, setConnection } from "./play/state.js";
import { mountPresent, scenesLink } from "./present/entry.js";
import { mountTabs } from "./views/tabs.js";

onConnection(setConnection);
mountTabs();
mountPanels();
mountExchange();
mountPresent(arrive(scenesLink()).catch(complain));
