/** Two things that a browser does not tell about a click. */

const CONTROL = "button, summary, a, select, input";

/**
 * A button may vanish on the first half of a double click. The second half is then not meant for
 * whichever button has moved under the pointer.
 */
export function dropStrayDoubleClicks() {
  /** @type {Element | null} */
  let first = null;
  /** @param {MouseEvent} event */
  function onClick(event) {
    const button = /** @type {Element} */ (event.target).closest("button, summary, a");
    if (event.detail < 2) first = button;
    else if (first && button && button !== first && first.isConnected) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  document.addEventListener("click", onClick, true);
}

/** @returns {(element: Element) => boolean} Whether a control has the focus only because it was clicked. */
export function followClickedFocus() {
  /** @type {EventTarget | null} */
  let clicked = null;
  let isClicking = false;
  /** @type {Record<string, (event: Event) => unknown>} */
  const listeners = {
    pointerdown({ target }) {
      isClicking = true;
      clicked = /** @type {Element} */ (target).closest(CONTROL) ?? clicked;
    },
    focusin({ target }) {
      if (isClicking) clicked = target;
    },
    focusout({ target }) {
      // It stays the active element when it is only the window that loses the focus.
      if (target !== document.activeElement) clicked = null;
    },
    click: () => setTimeout(() => (isClicking = false)),
    keydown: () => (isClicking = false),
  };
  for (const [type, listener] of Object.entries(listeners)) document.addEventListener(type, listener, true);
  return (element) => element === clicked && element.matches(CONTROL);
}
