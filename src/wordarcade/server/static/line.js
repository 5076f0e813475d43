// The input line: its text, its mask, one-key guesses, and when a touch screen shows it or the system's keyboard.
//
// The input always exists and keeps the focus, so that a hardware keyboard works on a touch screen too.

import { fillNextRow, listNextTiles } from "./board.js";
import { formatMessage } from "./i18n.js";
import { fitLayout } from "./layout.js";
import { popElement } from "./motion.js";
import { playSounds } from "./sound.js";

const STRAY_LETTER_MS = 400; // after a round of one-key guesses, in which a letter was still meant as a guess

const form = document.getElementById("form");
const openButton = document.getElementById("open-line");
const find = (selector) => document.querySelector(selector);

export let input = document.getElementById("answer");
let prompt = { quickLetters: "" };
let isOpen = false; // by Space or the button. Letters then collect in the line, and none is a guess by itself
let usesSystemKeyboard = false; // the player has asked for it, in place of the on-screen keys
let hasDraft = false; // the line has held more than a one-key guess since it was last empty
let endedRound = { letters: "", time: 0 };
let hasOrphanedSecret = false; // the input holds a secret whose masked prompt has been replaced

export const focusInput = () => input.focus({ preventScroll: true });
export const isLineOpen = () => isOpen;

// Call after `newPrompt` has been rendered.
export function bindLine(newPrompt) {
  if (prompt.isMasked && !newPrompt.isMasked && input.value) hasOrphanedSecret = true;
  if (newPrompt.isMasked) hasOrphanedSecret = false;
  if (newPrompt.inputScope !== prompt.inputScope) isOpen = usesSystemKeyboard = false;
  if (prompt.quickLetters && newPrompt.events.some(([name]) => name === "RoundWon" || name === "RoundLost")) {
    endedRound = { letters: prompt.quickLetters, time: performance.now() };
  }
  prompt = newPrompt;
  updateMask();
  updateLine();
}

// Return whether the answer that is being submitted was meant for a masked prompt that has gone.
export function takeOrphanedSecret() {
  const wasOrphaned = hasOrphanedSecret;
  hasOrphanedSecret = false;
  updateMask();
  return wasOrphaned;
}

// Mask with CSS, since a password field would trigger password managers.
function updateMask() {
  const isMasked = Boolean(prompt.isMasked) || hasOrphanedSecret;
  if (!isMasked && input.classList.contains("masked")) clearInput();
  input.classList.toggle("masked", isMasked);
}

// The board keeps the letters until the next prompt, so that they do not vanish for a round trip.
export function clearInput() {
  input.value = "";
  if (isOpen) usesSystemKeyboard = false;
  isOpen = hasDraft = false;
  if (!input.classList.contains("masked")) return;
  // Setting `value` leaves the browser's undo history, so an input that may have held a secret is replaced.
  const previous = input;
  input = previous.cloneNode();
  previous.after(input);
  if (document.activeElement === previous) focusInput(); // before the removal, so that a phone's keyboard stays open
  previous.remove();
}

export function setLineText(text) {
  input.value = text;
  hasDraft = Boolean(text);
  handleEdit();
}

// Apply an on-screen key. A full row of the board takes no more letters.
export function typeKey(button) {
  const characters = [...input.value];
  const tileCount = listNextTiles().length;
  usesSystemKeyboard = false;
  if (button.matches(".backspace")) setLineText(characters.slice(0, -1).join(""));
  else if (!tileCount || characters.length < tileCount) setLineText(input.value + button.value);
}

// Return whether the classes of the body, and so the layout, have changed.
function updateLine() {
  const { classList } = document.body;
  const previousClasses = classList.value;
  const isOnBoard = fillNextRow(input.classList.contains("masked") ? "" : input.value);
  const hasKeys = Boolean(find(".letters"));
  const hasGuessKeys = Boolean(find(".letters:not(.append-input)"));
  const isOptional = hasGuessKeys || Boolean(find("ul button, .calendar button"));
  const isHidden = isOnBoard ? hasKeys : isOptional && !isOpen && !input.value;
  classList.toggle("line-hidden", isHidden);
  classList.toggle("line-on-board", isOnBoard && Boolean(input.value));
  input.setAttribute("inputmode", usesSystemKeyboard || !(isHidden || hasKeys) ? "text" : "none");
  if (find(".keypad") && !find(".keypad").offsetParent) input.setAttribute("inputmode", "numeric"); // it does not fit
  input.placeholder = prompt.quickLetters && !isOpen ? formatMessage("quickPlaceholder") : "";
  openButton.hidden = !(isOptional && prompt.takesText);
  openButton.textContent = hasGuessKeys ? formatMessage("typeWord") : formatMessage("typeAnswer");
  openButton.setAttribute("aria-pressed", isOpen);
  return classList.value !== previousClasses;
}

function handleEdit() {
  const filledCount = listNextTiles().filter((tile) => tile.textContent).length;
  if (updateLine()) fitLayout();
  const filledTiles = listNextTiles().filter((tile) => tile.textContent);
  if (filledTiles.length <= filledCount) return;
  popElement(filledTiles.pop());
  playSounds("key");
}

// A phone opens its keyboard only for a focus that is new.
function showSystemKeyboard() {
  usesSystemKeyboard = true;
  handleEdit();
  input.blur();
  focusInput();
}

openButton.onclick = () => {
  isOpen = usesSystemKeyboard = !isOpen;
  if (isOpen) showSystemKeyboard();
  else setLineText("");
};

// Call `submitLetter` for each one-key guess. This reads `input` events and not key presses, since Android's keyboards
// report no keys, and a dead key takes two. The listeners are on the form, since `clearInput` replaces the input.
export function listenForEdits(submitLetter) {
  form.addEventListener("input", (event) => {
    const text = input.value.normalize();
    const isStray = performance.now() - endedRound.time < STRAY_LETTER_MS && endedRound.letters.includes(text);
    if (isStray) return setLineText("");
    const isKey = prompt.quickLetters && !isOpen && !hasDraft && /^insert(Text|.*Composition)|^$/.test(event.inputType || "");
    if (isKey && text.length === 1 && prompt.quickLetters.includes(text)) return submitLetter(text);
    if (isKey && text === " ") [isOpen, input.value] = [true, ""];
    hasDraft = Boolean(input.value) && (hasDraft || !event.isComposing || text.length > 1); // not for a pending accent
    handleEdit();
  });
  form.addEventListener("keydown", (event) => {
    if (!prompt.quickLetters || input.value) return;
    if (event.repeat && event.key.length === 1) event.preventDefault(); // a held key is one guess
    if (event.key !== "Backspace" || event.repeat) return;
    isOpen = false;
    handleEdit();
  });
  form.addEventListener("click", (event) => {
    if (event.target === input && !usesSystemKeyboard && matchMedia("(pointer: coarse)").matches) showSystemKeyboard();
  });
}
