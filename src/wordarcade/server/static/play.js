// Renders each prompt, and turns keys and taps into answers. All game logic runs on the server.
// Every script is limited to ES2017, for the browsers of older tablets.

import { Connection } from "./connection.js";
import { showCountdown } from "./countdown.js";
import { discardUsedDraft, preserveDraft, saveDraft, savePromptDraft } from "./draft.js";
import { formatMessage } from "./i18n.js";
import { isKeyFocused, moveKeyFocus, restoreTabStop } from "./keys.js";
import { findScrollAction, fitLayout, redrawAndFit, scrollHorizontally, scrollVertically } from "./layout.js";
import { bindLine, clearInput, focusInput, input, isLineOpen, listenForEdits, setLineText, takeOrphanedSecret, typeKey } from "./line.js";
import { animateEvents, cancelAnimations, setMotionEnabled } from "./motion.js";
import { patchElement, resolveInitialToken, updateLocation, uploadWordList } from "./rooms.js";
import { hasJustMoved, trackRosterPointer } from "./roster.js";
import { playEventSounds, setSoundEnabled } from "./sound.js";
import { renderSpeechControls, trySpeakPreview } from "./speech.js";
import { loadSessionValue } from "./storage.js";
import { ignoreDoubleTaps } from "./taps.js";

const MESSAGES_BY_STATE = {
  stalled: { status: formatMessage("stalledStatus"), alert: formatMessage("stalledAlert") },
  offline: { status: formatMessage("offlineStatus"), alert: formatMessage("offlineAlert") },
};

const $ = (id) => document.getElementById(id);
let currentPrompt = { text: {}, html: {}, lines: [] };
let spokenPrompt = null; // it was not rendered, so the next prompt shows its notice and events
let tappedGuess = ""; // sent with the on-screen Enter key, and restored for correction if it is rejected
let commandToConfirm = ""; // a destructive command that has been tapped once
let textAtLastTap = ""; // partly typed text, which is kept until the input scope changes

let connection = { state: "connecting" };
let startupError = "";

resolveInitialToken(loadSessionValue("place")).then(({ resumeToken, errorMessage }) => {
  startupError = errorMessage;
  connection = new Connection({ showPrompt, showUpdate, showState }, resumeToken);
});
onhashchange = () => location.hash && location.reload(); // a host link was pasted into the room's own tab

const isOnline = () => connection.state === "online";

function showState(state, pendingAnswer) {
  const messages = MESSAGES_BY_STATE[state];
  $("connection-alert").textContent = messages ? messages.alert : "";
  if (messages) $("status").textContent = messages.status;
  if (pendingAnswer && pendingAnswer.isTyped) clearInput(); // the input was typed for a prompt that never came
  input.readOnly = state === "offline"; // not for a stall, since it closes a phone's keyboard
  updateDisabledControls();
}

// Use `aria-disabled`, since `disabled` would remove the focus.
function updateDisabledControls() {
  for (const control of document.querySelectorAll("#answer, button:not(.copy), .upload input")) {
    if (isOnline()) control.removeAttribute("aria-disabled");
    else control.setAttribute("aria-disabled", "true");
  }
}

function showPrompt(prompt, warning) {
  if (trySpeakPreview(prompt.html.page)) {
    spokenPrompt = prompt;
    return connection.submitAnswer("");
  }
  const isSamePrompt =
    ["title", "prompt", "tip"].every((id) => prompt.text[id] === currentPrompt.text[id]) &&
    ["choices", "inline-choices"].every((id) => prompt.html[id] === currentPrompt.html[id]);
  const events = [...(spokenPrompt ? spokenPrompt.events : []), ...prompt.events];
  if (prompt.settings) applySettings(prompt.settings);
  const isFirstPrompt = !currentPrompt.hash;
  redrawAndFit(() => renderPrompt(prompt, warning), isSamePrompt);
  if (isFirstPrompt || isSamePrompt) cancelAnimations();
  animateEvents(events);
  playEventSounds(events);
}

function applySettings({ hasMotion, hasSound, hasHighContrast }) {
  setMotionEnabled(hasMotion);
  setSoundEnabled(hasSound);
  document.documentElement.classList.toggle("high-contrast", hasHighContrast);
}

function renderPrompt(prompt, warning) {
  const previous = currentPrompt;
  currentPrompt = prompt;
  const isGuessInterrupted = prompt.isUpdate && previous.html.keyboard && !previous.isMasked; // as by the end of a race
  if (prompt.inputScope !== previous.inputScope && (isGuessInterrupted || (textAtLastTap && input.value === textAtLastTap))) clearInput();
  if (!input.value && prompt.events.some(([name]) => name === "AnswerRejected")) input.value = tappedGuess;
  textAtLastTap = commandToConfirm = tappedGuess = "";
  for (const [id, text] of Object.entries(prompt.text)) $(id).textContent = text;
  const wasKeyFocused = isKeyFocused();
  discardUsedDraft(prompt.resumeToken);
  preserveDraft(() => {
    for (const [id, html] of Object.entries(prompt.html)) $(id).innerHTML = html;
  });
  restoreTabStop(wasKeyFocused);
  if (prompt.resumeToken) updateLocation(prompt.resumeToken);
  if (spokenPrompt) $("notice").innerHTML = spokenPrompt.html.notice;
  spokenPrompt = null;
  showQuestion(prompt);
  $("tip").classList.toggle("needs-keyboard", prompt.text.tip.includes("/quick"));
  showCountdown(prompt.countdown);
  bindLine(prompt);
  updateSpeechControls();
  if (!isOnline()) updateDisabledControls();
  // A screen reader announces only the lines that the previous prompt lacked.
  $("live").textContent = prompt.lines.filter((line) => !previous.lines.includes(line)).join("\n") || $("notice").textContent;
  if (startupError) showError(startupError);
  startupError = "";
  if (warning) appendWarning(warning);
  if (document.activeElement === document.body) focusInput();
  announceRender(prompt, false);
}

// A touch screen hides the input line at a menu. If its text is a question, that is shown above the choices instead.
function showQuestion({ text, html }) {
  $("question").textContent = text.prompt.slice(0, text.prompt.lastIndexOf("?") + 1);
  $(html.choices ? "choices" : "inline-choices").before($("question"));
}

// Let the scripts of other features react to a prompt, without an import in either direction.
function announceRender(prompt, isUpdate) {
  document.dispatchEvent(new CustomEvent("promptrender", { detail: { prompt, isUpdate } }));
}

// Apply a room update without announcing it, and without changing the focus, the selection or the scroll position.
function showUpdate(prompt) {
  $("status").textContent = prompt.text.status;
  for (const id of ["live-values", "page"]) if (prompt.html[id] !== currentPrompt.html[id]) patchElement($(id), prompt.html[id]);
  currentPrompt = prompt;
  showCountdown(prompt.countdown);
  bindLine(prompt);
  announceRender(prompt, true);
  fitLayout();
}

trackRosterPointer(() => {
  if (!isOnline() || !document.querySelector(".roster")) return;
  patchElement($("page"), currentPrompt.html.page);
  fitLayout();
});

async function submitWordList(blob) {
  if (!isOnline()) return;
  const promptHash = currentPrompt.hash;
  const { command } = document.querySelector(".upload").dataset;
  const errorMessage = await uploadWordList(blob);
  if (errorMessage) showError(errorMessage);
  else if (currentPrompt.hash === promptHash) submitAnswer(`${command} ${(blob.name || "").slice(0, 100)}`.trim());
}

function updateSpeechControls() {
  renderSpeechControls($("page"), currentPrompt.clearsScreen, () => submitAnswer(""));
}
if (window.speechSynthesis) speechSynthesis.onvoiceschanged = updateSpeechControls; // some browsers load voices late

function showError(text) {
  $("notice").innerHTML = "<p class=bad></p>";
  $("notice").firstChild.textContent = $("live").textContent = text;
  fitLayout();
}

// Keep the server's own notice, which may be the result of a round.
function appendWarning(text) {
  const notice = $("notice").firstChild;
  if (!notice.textContent) return showError(text);
  notice.appendChild(Object.assign(document.createElement("i"), { className: "bad", textContent: ` ${text}` }));
  $("live").textContent += `\n${text}`;
}

function submitAnswer(text, isTyped) {
  if (!isOnline()) return;
  if (isTyped || input.classList.contains("masked")) clearInput();
  textAtLastTap = input.value;
  if (takeOrphanedSecret()) showError(formatMessage("secretDiscarded"));
  else connection.submitAnswer(text, isTyped);
}

// Scroll or move the selected choice, and return whether `keyName` is a navigation key.
// The arrow keys scroll first, unless the overflowing content is a menu.
function handleNavigationKey(keyName) {
  const pageStep = { PageUp: -1, PageDown: 1 }[keyName];
  const verticalStep = { ArrowUp: -1, ArrowDown: 1 }[keyName];
  const horizontalStep = !input.value && { ArrowLeft: -1, ArrowRight: 1 }[keyName];
  if (pageStep) scrollVertically(pageStep);
  if (horizontalStep && !scrollHorizontally(horizontalStep / 3)) moveSelection(horizontalStep);
  if (verticalStep && (currentPrompt.html.choices || !scrollVertically(verticalStep / 3))) moveSelection(verticalStep);
  return Boolean(pageStep || verticalStep || horizontalStep);
}

function moveSelection(step) {
  const choices = [...document.querySelectorAll("ul button")];
  if (choices.length < 2) return;
  const index = choices.findIndex((choice) => choice.classList.contains("selected"));
  const next = choices[index < 0 ? 0 : (index + step + choices.length) % choices.length];
  for (const choice of choices) choice.classList.toggle("selected", choice === next);
  next.scrollIntoView({ block: "nearest" });
  $("prompt").textContent = $("prompt").textContent.replace(/( \[[^\s\]]+\])? > $/, ` [${next.value}] > `);
  $("live").textContent = next.textContent;
}

async function copyAdjacentText(button) {
  const source = button.previousElementSibling;
  if (navigator.clipboard) await navigator.clipboard.writeText(source.textContent);
  else {
    // The clipboard API requires a secure context, and a classroom server uses plain HTTP.
    input.blur();
    getSelection().selectAllChildren(source);
    document.execCommand("copy");
    focusInput();
  }
  button.textContent = $("live").textContent = formatMessage("copied");
}

function submitTappedGuess() {
  if (!input.value) return;
  tappedGuess = input.classList.contains("masked") ? "" : input.value;
  submitAnswer(input.value, true);
}

function handleButtonClick(button) {
  const isConfirmed = commandToConfirm === button.value;
  commandToConfirm = "";
  if (button.matches(".enter")) submitTappedGuess();
  else if (button.closest(".append-input") || (button.closest(".letters") && isLineOpen())) typeKey(button);
  else if (button.matches(".copy")) copyAdjacentText(button);
  else if (button.matches(".upload-submit")) submitWordList(new Blob([document.querySelector("textarea").value]));
  else if (button.matches(".destructive") && !isConfirmed) {
    commandToConfirm = button.value;
    showError(formatMessage("confirmCommand", { command: button.innerText.trim() }));
  } else if (button.hasAttribute("value")) submitAnswer(button.value);
}

$("form").onsubmit = (event) => {
  event.preventDefault();
  if (!isOnline()) return;
  // An empty answer takes the selected choice, unless it is typed ahead of its prompt.
  const selectedChoice = !connection.pending && document.querySelector(".selected");
  const textarea = document.querySelector("textarea");
  if (textarea && textarea.value.trim() && !input.value.trim()) return submitWordList(new Blob([textarea.value]));
  savePromptDraft(input.value);
  submitAnswer(input.value.trim() || !selectedChoice ? input.value : selectedChoice.value, true);
};

const isControlEvent = (event) => event.target.closest("button") || findScrollAction(event);

// Keep the focus in the input, so that a phone's keyboard neither opens nor closes.
document.onmousedown = (event) => {
  if (isControlEvent(event)) event.preventDefault();
};

ignoreDoubleTaps(isControlEvent);
listenForEdits((letter) => submitAnswer(letter, true));

document.onclick = (event) => {
  const button = event.target.closest("button");
  const scrollAction = findScrollAction(event);
  if (button && (button.hasAttribute("aria-disabled") || hasJustMoved(button))) event.preventDefault();
  else if (button) handleButtonClick(button);
  else if (scrollAction) scrollAction();
  else if (getSelection().isCollapsed && !event.target.closest(".upload")) focusInput();
};

document.onchange = (event) => {
  const file = event.target.files && event.target.files[0];
  if (!file) return;
  submitWordList(file);
  event.target.value = ""; // so that choosing the same file again, once corrected, is a change
};

document.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.target.matches("textarea")) return;
  if (event.key === "Escape") submitAnswer(currentPrompt.escapeCommand, true);
  else if (event.target === input ? handleNavigationKey(event.key) : moveKeyFocus(event.key)) event.preventDefault();
  else if (event.key.length === 1 && event.key !== " ") focusInput();
};

// Listen on the form, since `clearInput` replaces the input.
$("form").addEventListener("beforeinput", (event) => {
  if (!isOnline()) event.preventDefault();
});

// A paste is never submitted as answers. Several lines are a word list where one is expected, and otherwise one line.
$("form").onpaste = (event) => {
  if (!isOnline()) return event.preventDefault();
  const text = event.clipboardData.getData("text");
  if (!/[\r\n]/.test(text)) return;
  event.preventDefault();
  if (!document.querySelector(".upload")) return setLineText((input.value + text.trim().replace(/\s+/g, " ")).slice(0, input.maxLength));
  saveDraft(text);
  submitWordList(new Blob([text]));
};
