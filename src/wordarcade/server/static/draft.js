// Keeps the draft of a custom word list through a rejection, /again, a reconnect or a reload, until a room uses it.

import { loadSessionValue, saveSessionValue } from "./storage.js";

const getTextarea = () => document.querySelector(".upload textarea");
let draft = loadSessionValue("draft");
let isTypedAtPrompt = false; // and not into the text area

export function saveDraft(text) {
  draft = text;
  isTypedAtPrompt = false;
  saveSessionValue("draft", text);
  const textarea = getTextarea();
  if (textarea && textarea.value !== text) textarea.value = text;
}

// A list typed at the prompt is kept too, unless that would overwrite one in the text area.
export function savePromptDraft(text) {
  if (!getTextarea() || !text.trim() || text.trim().startsWith("/") || (draft && !isTypedAtPrompt)) return;
  saveDraft(text);
  isTypedAtPrompt = true;
}

// Call `draw`, which may replace the text area, and then restore its text, selection and focus.
export function preserveDraft(draw) {
  const previous = getTextarea();
  const selection = previous && previous === document.activeElement && [previous.selectionStart, previous.selectionEnd];
  draw();
  const textarea = getTextarea();
  if (!textarea) return;
  textarea.value = draft;
  if (!selection) return;
  textarea.focus({ preventScroll: true });
  textarea.setSelectionRange(...selection);
}

// A new room or word set changes the resume token. The draft must not reappear, on a projector, at the next upload form.
export function discardUsedDraft(resumeToken) {
  if (!resumeToken) return;
  if (resumeToken !== loadSessionValue("draftPlace") && /^(host|room):/.test(resumeToken)) saveDraft("");
  saveSessionValue("draftPlace", resumeToken);
}

document.addEventListener("input", (event) => event.target === getTextarea() && saveDraft(event.target.value));
