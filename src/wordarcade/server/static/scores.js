// The /scores page: polls its own URL for changes, and on a large screen shows each group of boards in turn.

const POLL_INTERVAL_MS = 3000;
const REQUEST_TIMEOUT_MS = 10000;
const GROUP_INTERVAL_MS = 12000;

const main = document.querySelector("main");
const alertElement = document.getElementById("scores-alert");
let etag = '"none"'; // any tag lets the server answer from its cache
let currentKey = "";

function listGroups() {
  return Array.from(main.children);
}

/** Mark the group `offset` after the current one. scores.css hides the others if the screen is large. */
function selectGroup(offset) {
  const groups = listGroups();
  const index = Math.max(0, groups.findIndex((group) => group.dataset.key === currentKey));
  currentKey = groups[(index + offset) % groups.length].dataset.key;
  for (const group of groups) group.classList.toggle("is-waiting", group.dataset.key !== currentKey);
}

/** Map each row of `root` by its board, name and points. Its rank is left out, since other rows change that. */
function indexRows(root) {
  const rows = new Map();
  for (const group of root.children) {
    group.querySelectorAll("tbody").forEach((body, boardIndex) => {
      for (const row of body.rows) {
        const cells = Array.from(row.cells, (cell) => cell.textContent.trim()).slice(1);
        if (cells.length) rows.set(JSON.stringify([group.dataset.key, boardIndex, cells]), row);
      }
    });
  }
  return rows;
}

/** Replace only the elements that differ, so that the keyboard's focus and a screen reader's position survive. */
function updateChildren(target, source) {
  const sources = Array.from(source.children);
  const targets = Array.from(target.children);
  if (sources.length !== targets.length) {
    target.textContent = "";
    sources.forEach((child) => target.appendChild(child));
    return;
  }
  targets.forEach((child, index) => {
    if (child.matches("section, .period") && child.dataset.key === sources[index].dataset.key) {
      updateChildren(child, sources[index]);
    } else if (child.textContent !== sources[index].textContent) {
      target.replaceChild(sources[index], child);
    }
  });
}

function showDocument(html) {
  const newMain = new DOMParser().parseFromString(html, "text/html").querySelector("main");
  const oldRows = indexRows(main);
  for (const [key, row] of indexRows(newMain)) row.classList.toggle("is-new", !oldRows.has(key));
  updateChildren(main, newMain);
  selectGroup(0);
}

/** Return the changed document and its tag, or null if it is unchanged. Throw if the scores are unavailable. */
async function fetchChange() {
  const response = await fetch(location.href, { cache: "no-store", headers: { "If-None-Match": etag } });
  if (response.status === 304) return null;
  if (!response.ok) throw new Error(`Expected status 200 or 304, got ${response.status}`);
  return { html: await response.text(), etag: response.headers.get("ETag") || etag };
}

async function pollScores() {
  if (!document.hidden) {
    const timeout = new Promise((_, reject) => setTimeout(reject, REQUEST_TIMEOUT_MS));
    let message = "";
    try {
      const change = await Promise.race([fetchChange(), timeout]);
      if (change) {
        showDocument(change.html);
        etag = change.etag;
      }
    } catch (error) {
      if (main.querySelector("table")) message = alertElement.dataset.message;
    }
    if (alertElement.textContent !== message) alertElement.textContent = message;
  }
  setTimeout(pollScores, POLL_INTERVAL_MS);
}

// Otherwise the highlight would be replayed each time that its group is shown.
main.addEventListener("animationend", (event) => event.target.classList.remove("is-new"));
selectGroup(0);
setTimeout(pollScores, POLL_INTERVAL_MS);
setInterval(() => {
  if (!main.contains(document.activeElement)) selectGroup(1); // hiding a focused link would lose the focus
}, GROUP_INTERVAL_MS);
