// Speaks a practice word instead of displaying it, if the browser has a voice for the word's language.

import { formatMessage } from "./i18n.js";

// Apple preinstalls sound effects and robotic voices, often first in the list. Safari and Firefox identify them by
// `voiceURI`. Chrome gives only a name, which is sometimes translated, so known regular voices are preferred as well.
const POOR_VOICE_URI = /eloquence|espeak|synthesis\.voice\.(?!alex$|.*\.premium$)/i;
const POOR_VOICE_NAMES = new Set(
  `Albert,Bad News,Bahh,Bells,Boing,Bubbles,Cellos,Deranged,Good News,Hysterical,Jester,Organ,Pipe Organ,Princess,
  Superstar,Trinoids,Whisper,Wobble,Zarvox,Eddy,Flo,Fred,Grandma,Grandpa,Jacques,Junior,Kathy,Ralph,Reed,Rocko,Sandy,
  Shelley`.split(/,\s*/)
);
const REGULAR_VOICE_NAMES = new Set(["Alex", "Daniel", "Karen", "Moira", "Rishi", "Samantha", "Tessa"]);
const SPEECH_RATE = 0.85;

let isSpeechEnabled = false;
let word = null; // of the latest preview: {text, language}

// Record the word preview in `html`, if it has one. Return true if the word was spoken, and so must not be displayed.
export function trySpeakPreview(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const preview = template.content.querySelector(".word-preview b");
  if (!preview) return false;
  word = { text: preview.textContent, language: preview.lang };
  if (!isSpeechEnabled || !selectVoice()) return false;
  speakWord();
  return true;
}

// Add the speech buttons to a page that previews the word, or to the next one, which `clearsScreen`.
// `dismissPreview` advances from the first to the second.
export function renderSpeechControls(page, clearsScreen, dismissPreview) {
  for (const oldControls of page.querySelectorAll(".speech-controls")) oldControls.remove();
  const hasPreview = Boolean(page.querySelector(".word-preview"));
  if (!hasPreview && !clearsScreen) word = null;
  if (!(hasPreview || (clearsScreen && isSpeechEnabled)) || !selectVoice()) return;
  const controls = document.createElement("p");
  controls.className = "speech-controls";
  const addButton = (label, onClick) => {
    controls.appendChild(Object.assign(document.createElement("button"), { textContent: label })).onclick = onClick;
  };
  if (hasPreview) {
    addButton(formatMessage("enableSpeech"), () => {
      isSpeechEnabled = true;
      speakWord();
      dismissPreview();
    });
  } else {
    addButton(formatMessage("repeatSpeech"), speakWord);
    addButton(formatMessage("disableSpeech"), () => {
      isSpeechEnabled = false;
      renderSpeechControls(page, clearsScreen, dismissPreview);
    });
  }
  page.appendChild(controls);
}

// Return the best local voice for `word`, or undefined. A remote voice would send the word to a third party.
function selectVoice() {
  const voices = window.speechSynthesis && word ? speechSynthesis.getVoices() : [];
  const candidates = voices.filter(
    (voice) => voice.localService !== false && getLanguage(voice.lang) === word.language
  );
  return candidates.reduce((best, voice) => (scoreVoice(voice) > scoreVoice(best) ? voice : best), candidates[0]);
}

// Higher is better. Each criterion outweighs all that follow it.
function scoreVoice(voice) {
  const name = (voice.name || "").split(" (")[0];
  const locale = normalizeLocale(voice.lang);
  const userLocales = navigator.languages.map(normalizeLocale).filter((tag) => tag.startsWith(`${word.language}-`));
  const criteria = [
    !POOR_VOICE_NAMES.has(name) && !POOR_VOICE_URI.test(voice.voiceURI),
    locale === userLocales[0],
    locale === getDefaultLocale(word.language),
    REGULAR_VOICE_NAMES.has(name),
    voice.default === true,
  ];
  return criteria.reduce((score, isMet) => 2 * score + isMet, 0);
}

// "es-es" for "es". Browsers without `Intl.Locale` have no default.
function getDefaultLocale(language) {
  return Intl.Locale ? normalizeLocale(`${language}-${new Intl.Locale(language).maximize().region}`) : "";
}

// Android writes "en_GB", and Norwegian has three codes.
function normalizeLocale(tag) {
  return tag.toLowerCase().replace(/_/g, "-").replace(/^n[bn]\b/, "no");
}

function getLanguage(tag) {
  return normalizeLocale(tag).split("-")[0];
}

function speakWord() {
  const voice = selectVoice();
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(word.text), { voice, lang: voice.lang, rate: SPEECH_RATE }));
}
