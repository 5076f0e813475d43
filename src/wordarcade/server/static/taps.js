// Ignores the second click of a double tap, which would land on whatever the first has put under the pointer.

const DOUBLE_TAP_INTERVAL_MS = 520; // the usual system setting of 500, plus event jitter
const DOUBLE_TAP_RADIUS_PX = 24;
const REPEATABLE_SELECTORS = [".append-input button:not(.enter)", "[data-mark]", "[value='/more']"]; // every tap on these counts

let lastTap = null; // {event, repeatableSelector, keyText}

// `isControl(event)` returns whether a click acts on the page, and so may begin a double tap.
export function ignoreDoubleTaps(isControl) {
  const filterClick = (event) => {
    if (event.detail === 0) return; // from the keyboard
    const repeatableSelector = REPEATABLE_SELECTORS.find((selector) => event.target.closest(selector));
    const isRepeat = repeatableSelector && lastTap && repeatableSelector === lastTap.repeatableSelector;
    const keyText = event.target.matches(".letters button") && event.target.textContent;
    const isOtherKey = keyText && lastTap && lastTap.keyText && keyText !== lastTap.keyText; // keys are narrow
    if (isSecondTap(event) && !isRepeat && !isOtherKey) {
      event.preventDefault();
      event.stopPropagation();
    } else if (isControl(event)) lastTap = { event, repeatableSelector, keyText };
  };
  document.addEventListener("click", filterClick, true);
}

function isSecondTap({ clientX, clientY, timeStamp }) {
  if (!lastTap) return false;
  const { event } = lastTap;
  const distance = Math.hypot(clientX - event.clientX, clientY - event.clientY);
  return distance < DOUBLE_TAP_RADIUS_PX && timeStamp - event.timeStamp <= DOUBLE_TAP_INTERVAL_MS;
}
