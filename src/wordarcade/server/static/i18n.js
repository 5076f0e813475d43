// The page's translated text. `build_script_messages` in documents.py defines it, and the server embeds it in the page.

const messages = JSON.parse(document.documentElement.dataset.messages);

export const locale = document.documentElement.lang;
export const localeQuery = `?locale=${locale}`;

// The server has saved the parameter in a cookie. Left in the URL, it would undo a later choice, or be shared with others.
const url = new URL(location.href);
if (url.searchParams.has("locale")) {
  url.searchParams.delete("locale");
  history.replaceState(null, "", url);
}

// Load the page in the locale that was chosen in Options. The tab's resume token brings it back to the same screen.
document.addEventListener("promptrender", ({ detail }) => {
  const event = detail.prompt.events.find(([name]) => name === "LocaleChosen");
  if (event) location.replace(`${location.pathname}?locale=${event[1]}`);
});

// Return the message for `key`, with each `{name}` replaced by `values[name]`.
export function formatMessage(key, values) {
  return messages[key].replace(/\{(\w+)\}/g, (placeholder, name) => values[name]);
}
