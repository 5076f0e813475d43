// Keeps the names on the host's screen from moving while the pointer or the focus is on them. Ranks and points stay live.

const POINTER_TIMEOUT_MS = 30000; // so that an idle pointer does not freeze the order for a whole lesson
const REACTION_TIME_MS = 500; // for which a tap is assumed to target the previous name

const listRows = (root) => [...root.querySelectorAll(".roster li")];
const getName = (row) => row.querySelector("button").value;
const changeTimes = new WeakMap(); // by button: when it was last given another name
let isPointedAt = false;
let pointerTimer;

// Call `refresh` when the names may move again.
export function trackRosterPointer(refresh) {
  const setPointedAt = (value) => {
    const isReleased = isPointedAt && !value;
    isPointedAt = value;
    clearTimeout(pointerTimer);
    if (value) pointerTimer = setTimeout(() => setPointedAt(false), POINTER_TIMEOUT_MS);
    if (isReleased) refresh();
  };
  for (const type of ["mousemove", "touchstart"]) {
    document.addEventListener(type, (event) => setPointedAt(Boolean(event.target.closest(".roster ol"))), { passive: true });
  }
  document.addEventListener("focusout", (event) => event.target.closest(".roster") && setTimeout(refresh));
}

// A finger does not hover, so its tap can only be checked afterwards.
export const hasJustMoved = (button) => performance.now() - changeTimes.get(button) < REACTION_TIME_MS;

// Call with the element on screen and its detached replacement, before patching the one from the other.
export function stabilizeRoster(current, replacement) {
  const rows = listRows(current);
  const [roster, newRoster] = [current, replacement].map((root) => root.querySelector(".roster"));
  if (!rows.length || !listRows(replacement).length) return;
  if (isPointedAt || roster.contains(document.activeElement)) preserveRowOrder(roster, newRoster);
  listRows(replacement).forEach((row, index) => {
    if (rows[index] && getName(rows[index]) !== getName(row)) changeTimes.set(rows[index].querySelector("button"), performance.now());
  });
}

function preserveRowOrder(roster, newRoster) {
  const newRowsByName = new Map(listRows(newRoster).map((row) => [getName(row), row]));
  const list = newRoster.querySelector("ol");
  list.textContent = "";
  for (const row of listRows(roster)) {
    const placeholder = Object.assign(row.cloneNode(true), { className: "removed" });
    list.appendChild(newRowsByName.get(getName(row)) || placeholder);
    newRowsByName.delete(getName(row));
  }
  // In columns, one more row would move the others.
  if (newRoster.matches(".single-column")) for (const row of newRowsByName.values()) list.appendChild(row);
  newRoster.className = roster.className;
}
