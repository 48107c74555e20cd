/** Fetching a module that the first screen does not wait for. */

/** @type {Map<string, Promise<any>>} Safari hands a second importer a module that still waits for its styles. */
const imports = new Map();
/** @type {Map<string, number>} A browser remembers an address that failed, so each attempt has its own. */
const failures = new Map();

/**
 * @param {string} path Below static/js.
 * @returns {Promise<any>} Null if it failed. The next call then tries again.
 */
export function fetchModule(path) {
  const failed = failures.get(path) ?? 0;
  const loading =
    imports.get(path) ??
    import(`../${path}${failed ? `?attempt=${failed}` : ""}`).catch(() => {
      imports.delete(path);
      failures.set(path, failed + 1);
      return null;
    });
  imports.set(path, loading);
  return loading;
}
