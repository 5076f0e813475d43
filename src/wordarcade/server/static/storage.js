// Per-tab values that survive a reload. A browser that blocks `sessionStorage` throws, and then relies on its cookie.

export function loadSessionValue(name) {
  try {
    return sessionStorage.getItem(name) || "";
  } catch (error) {
    return "";
  }
}

export function saveSessionValue(name, value) {
  try {
    sessionStorage.setItem(name, value);
  } catch (error) {
    // The value is lost at the next reload.
  }
}
