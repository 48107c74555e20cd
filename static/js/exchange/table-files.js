/** The files of a table: which of two holds the labels, and what they hold now. No DOM. */

const LIKE_LABELS = /label|target|class|(^|[^a-z])y([^a-z]|$)|^y(train|test)/i;

/**
 * @param {File[]} files Two, in any order.
 * @returns {File[]} The inputs, then the labels: the smaller file or, if both are alike, the one so named.
 */
export function inputsThenLabels(files) {
  const [larger, smaller] = [...files].sort((a, b) => b.size - a.size);
  const isClose = larger.size < 3 * smaller.size;
  const isOtherWay = isClose && LIKE_LABELS.test(larger.name) && !LIKE_LABELS.test(smaller.name);
  return isOtherWay ? [smaller, larger] : [larger, smaller];
}

/** A browser refuses to read a file that was saved, moved or deleted after it was chosen. */
export class ChangedFileError extends Error {
  /**
   * @param {string} field
   * @param {File} file
   */
  constructor(field, file) {
    super(`“${file.name}” was changed or moved after you chose it. Choose it again.`);
    this.field = field;
    this.code = "file_changed";
  }
}

/**
 * A copy to send. Sending the file itself would fail just as a lost connection does, and be tried for ever.
 * @param {string} field
 * @param {File} file
 */
export async function contentOf(field, file) {
  try {
    return new File([await file.arrayBuffer()], file.name);
  } catch {
    throw new ChangedFileError(field, file);
  }
}
