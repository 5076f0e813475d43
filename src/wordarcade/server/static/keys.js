// Makes the letter keys one tab stop, with the arrow keys, Home and End moving inside it (a roving tabindex).

const listKeys = () => [...document.querySelectorAll(".letters button")];
let activeText = null; // of the key that had the focus last

export const isKeyFocused = () => listKeys().includes(document.activeElement);

// Call after the keys have been redrawn.
export function restoreTabStop(takesFocus) {
  const keys = listKeys();
  const activeKey = keys.find((key) => key.textContent === activeText) || keys[0];
  for (const key of keys) key.tabIndex = key === activeKey ? 0 : -1;
  if (activeKey && takesFocus) activeKey.focus({ preventScroll: true });
}

// Return whether `keyName` is a navigation key and the focus is on a letter key.
export function moveKeyFocus(keyName) {
  const target = isKeyFocused() && findTarget(document.activeElement, keyName);
  if (!target) return false;
  activeText = target.textContent;
  restoreTabStop(true);
  target.scrollIntoView({ block: "nearest" });
  return true;
}

function findTarget(current, keyName) {
  const keys = listKeys();
  const index = keys.indexOf(current);
  switch (keyName) {
    case "Home": return keys[0];
    case "End": return keys[keys.length - 1];
    case "ArrowRight": return keys[(index + 1) % keys.length];
    case "ArrowLeft": return keys[(index - 1 + keys.length) % keys.length];
    case "ArrowDown": return findInNextRow(current, keys.slice(index + 1));
    case "ArrowUp": return findInNextRow(current, keys.slice(0, index).reverse());
    default: return null;
  }
}

// Return the key nearest to `current` in the first other row of `keys`, or `current` if there is no such row.
function findInNextRow(current, keys) {
  const others = keys.filter((key) => key.offsetTop !== current.offsetTop);
  const getDistance = (key) => Math.abs(key.offsetLeft - current.offsetLeft);
  const row = others.filter((key) => key.offsetTop === others[0].offsetTop);
  return row.sort((first, second) => getDistance(first) - getDistance(second))[0] || current;
}
