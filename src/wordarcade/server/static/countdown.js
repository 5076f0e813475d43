// Runs the page's countdown down. A timer's role is not a live region, so a screen reader reads it only on request.

const URGENT_SECONDS = 10;

const element = document.getElementById("countdown");
const [labelElement, timeElement] = element.children;
let timer;

// `countdown` is {label, deadline, isProminent} or null, with `deadline` on the clock of `performance.now`.
export function showCountdown(countdown) {
  clearTimeout(timer);
  element.hidden = !countdown;
  if (!countdown) return;
  const remainingMs = Math.max(0, countdown.deadline - performance.now());
  const seconds = Math.ceil(remainingMs / 1000);
  labelElement.textContent = countdown.label;
  timeElement.textContent = countdown.isProminent && seconds < 60 ? seconds : formatMinutes(seconds);
  element.classList.toggle("prominent", countdown.isProminent);
  element.classList.toggle("urgent", !countdown.isProminent && seconds <= URGENT_SECONDS);
  if (seconds) timer = setTimeout(showCountdown, remainingMs - (seconds - 1) * 1000, countdown);
}

function formatMinutes(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
