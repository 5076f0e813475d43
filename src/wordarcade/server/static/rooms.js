// Room support: room and host links, word list uploads, and in-place DOM updates.

import { formatMessage, localeQuery } from "./i18n.js";
import { stabilizeRoster } from "./roster.js";

const MAX_UPLOAD_MEGABYTES = 1;
const MAX_ERROR_LENGTH = 200;

// Return {resumeToken, errorMessage} for the page's URL. A host link's key is used once, and removed from the URL.
export async function resolveInitialToken(savedToken) {
  const [, pathCode] = /^\/r\/(\w+)/.exec(location.pathname) || [];
  if (!pathCode) return { resumeToken: savedToken };
  const code = pathCode.toUpperCase();
  const [hostKey] = /\w{16,}/.exec(location.hash) || []; // some sites append a fragment of their own to any link
  if (!hostKey) return { resumeToken: getRoomCode(savedToken) === code ? savedToken : `open:${code}` };
  history.replaceState(null, "", location.pathname);
  const headers = { Authorization: `Bearer ${encodeURIComponent(hostKey)}` };
  const errorMessage = await sendPostRequest(`/r/${pathCode}/host`, { headers });
  return { resumeToken: errorMessage ? "menu" : `host:${code}`, errorMessage };
}

// Put the room in the URL, so that a reload, the history and a copied link all lead back to it.
export function updateLocation(resumeToken) {
  const code = getRoomCode(resumeToken);
  const path = code ? `/r/${code}` : "/";
  if (location.pathname !== path) history.replaceState(null, "", path);
}

function getRoomCode(resumeToken) {
  const [kind, name] = resumeToken.split(":");
  return kind === "room" || kind === "host" ? name : "";
}

// Upload text or a file for the current prompt. Return an error message, or "" on success.
export function uploadWordList(blob) {
  if (blob.size > MAX_UPLOAD_MEGABYTES * 1e6) return formatMessage("listTooLarge", { megabytes: MAX_UPLOAD_MEGABYTES });
  return sendPostRequest("/upload", { body: blob });
}

async function sendPostRequest(path, options) {
  try {
    const response = await fetch(path + localeQuery, Object.assign({ method: "POST", credentials: "same-origin" }, options));
    return response.ok ? "" : (await response.text()).slice(0, MAX_ERROR_LENGTH);
  } catch (error) {
    return formatMessage("serverUnreachable");
  }
}

// Change only the nodes that differ from `html`, to preserve the focus, the selection and the scroll position.
export function patchElement(element, html) {
  const replacement = element.cloneNode(false);
  replacement.innerHTML = html;
  stabilizeRoster(element, replacement);
  patchNode(element, replacement);
}

function patchNode(current, replacement) {
  if (current.isEqualNode(replacement)) return;
  if (current.nodeName !== replacement.nodeName || current.nodeType !== Node.ELEMENT_NODE) return current.replaceWith(replacement);
  for (const { name, value } of replacement.attributes) current.setAttribute(name, value);
  for (const { name } of [...current.attributes]) if (!replacement.hasAttribute(name)) current.removeAttribute(name);
  const [children, newChildren] = [[...current.childNodes], [...replacement.childNodes]];
  newChildren.forEach((node, index) => (children[index] ? patchNode(children[index], node) : current.appendChild(node)));
  for (const node of children.slice(newChildren.length)) node.remove();
}
