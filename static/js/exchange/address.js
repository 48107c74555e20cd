/** Links in the page's address: a stored one, one that holds the state, or one that was typed. */

import { boot, pageAt } from "../base/boot.js";
import { isNotFound, messageOf, request } from "../client/api.js";
import { pack, unpack } from "../play/fragment.js";
import { adoptRun } from "../play/loading.js";
import { showSnapshot } from "../play/snapshot.js";
import { isTyped, showTyped } from "../play/typed-address.js";

/** @typedef {{key: string, open: () => Promise<unknown>}} Link `key` differs between links. */

/** Mail programs and course platforms cut longer ones. */
export const MAX_ADDRESS = 8000;

/**
 * @param {string} kind The fragment's name for the value.
 * @param {unknown} value
 * @returns {Promise<string>} Empty if it would be too long.
 */
export async function addressHolding(kind, value) {
  const address = `${new URL(pageAt("/"), location.href)}#${kind}=${await pack(value)}`;
  return address.length <= MAX_ADDRESS ? address : "";
}

/** @param {string} kind */
export const fragmentPart = (kind) => new URLSearchParams(location.hash.slice(1)).get(kind);

/** @param {unknown} error */
function refuse(error) {
  throw new Error(`This link cannot be opened. ${messageOf(error)}`);
}

/** @param {string} id */
async function openStored(id) {
  const run = await request("POST", `/shares/${encodeURIComponent(id)}/runs`).catch((error) =>
    refuse(isNotFound(error) ? "It was deleted, or its address is not complete." : error),
  );
  await adoptRun(run, run.view);
}

/** @returns {Link | null} */
export function linkInAddress() {
  const { share } = boot;
  const packed = fragmentPart("run");
  const query = new URLSearchParams(location.search);
  if (packed !== null)
    return { key: packed, open: async () => showSnapshot(await unpack(packed)).catch(refuse) };
  if (share) return { key: share, open: () => openStored(share) };
  if (!isTyped(query)) return null;
  return { key: location.search, open: () => showTyped(query).catch(refuse) };
}
