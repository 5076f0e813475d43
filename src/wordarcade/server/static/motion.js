// Animates the events of a reply. The page is already in its final state, so input, tests and screen readers never wait.

import { formatMessage } from "./i18n.js";

const MAX_DURATION_MS = 600;
const MAX_WIN_DURATION_MS = 1500;
const FLIP_MS = 320;
const MAX_STAGGER_MS = 130;
const CONFETTI_CHARACTERS = "*+o#%*";
const CONFETTI_STYLES = ["gold", "accent", "magic", "good", "rose"];
const BLANK_TILE = { color: "transparent", backgroundColor: "transparent" };
const FLIP_KEYFRAMES = [
  Object.assign({ transform: "scaleY(1)" }, BLANK_TILE),
  Object.assign({ transform: "scaleY(0)", offset: 0.49 }, BLANK_TILE),
  { transform: "scaleY(0)", offset: 0.5 },
  { transform: "scaleY(1)" },
];

const effects = document.getElementById("effects");
const reducedMotionQuery = matchMedia("(prefers-reduced-motion: reduce)");
const find = (selector) => document.querySelector(selector);
const findAll = (selector, root = document) => [...root.querySelectorAll(selector)];
const toKeyframes = (...transforms) => transforms.map((transform) => ({ transform }));
let isEnabled = false;

// Each is called with the fields of its event, and then the duration that the whole reply may use.
const ANIMATORS = {
  LettersFound(indexes) {
    const tiles = findAll(".word b");
    animateInTurn(indexes.map((index) => tiles[index]), FLIP_KEYFRAMES, FLIP_MS);
  },
  GuessMissed: () => shakeElements(findAll(".word b")),
  AnswerRejected: () => shakeElements(findAll(".next-row b").slice(0, 1)),
  LifeLost: dropHeart,
  ClueGiven: revealClue,
  PictureChanged: playFrames,
  WordSpelled: () => throwConfetti(find("#notice"), 14, MAX_DURATION_MS),
  RoundLost: () => animateInTurn(findAll(".word b"), [{ opacity: 0, transform: "translateY(-60%)" }, { opacity: 1, transform: "none" }], FLIP_MS),
  RoundWon: celebrateWin,
  TopRankReached: showRank,
};

export function setMotionEnabled(value) {
  isEnabled = value;
  document.documentElement.classList.toggle("no-motion", !value);
}

const canAnimate = () => isEnabled && !reducedMotionQuery.matches && Boolean(effects.animate);

// Each of `events` is an array of its name and its fields. Call this after every reply, to end the previous effects.
export function animateEvents(events) {
  effects.textContent = "";
  if (!canAnimate()) return;
  const durationMs = events.some(([name]) => name === "RoundWon") ? MAX_WIN_DURATION_MS : MAX_DURATION_MS;
  for (const [name, ...fields] of events) if (name in ANIMATORS) ANIMATORS[name](...fields, durationMs);
}

// A style sheet's animation starts whenever its element is drawn, so a reload or a repeated prompt would replay it.
export function cancelAnimations() {
  if (document.getAnimations) for (const animation of document.getAnimations()) animation.cancel();
}

export function popElement(element) {
  if (element && canAnimate()) element.animate(toKeyframes("scale(0.85)", "scale(1.1)", "none"), 120);
}

// Shake the notice if there are no `elements`. An element as wide as #screen would overflow it.
function shakeElements(elements) {
  const keyframes = toKeyframes(...[0, -7, 7, -5, 5, -2, 0].map((offset) => `translateX(${offset}px)`));
  for (const element of elements.length ? elements : [find("#notice")]) element.animate(keyframes, 420);
}

// Start the `elements` one after the other from `startMs`, so that the last has ended by `endMs`.
function animateInTurn(elements, keyframes, duration, startMs = 0, endMs = MAX_DURATION_MS) {
  const staggerMs = Math.min(MAX_STAGGER_MS, Math.floor((endMs - startMs - duration) / Math.max(1, elements.length - 1)));
  const fill = "opacity" in keyframes[0] || "color" in keyframes[0] ? "backwards" : "none"; // hidden until its turn
  elements.filter(Boolean).forEach((element, index) => element.animate(keyframes, { duration, delay: startMs + index * staggerMs, fill }));
}

// Add a temporary element to `parent`, which is invisible outside its animation.
function addOverlay(parent, className, textContent, keyframes, timing) {
  const overlay = parent.appendChild(Object.assign(document.createElement("i"), { className: `overlay ${className}`, textContent }));
  overlay.animate(keyframes, timing).onfinish = () => overlay.remove();
  return overlay;
}

function dropHeart() {
  const keyframes = [
    { opacity: 1, transform: "none" },
    { opacity: 1, transform: "translateY(-0.3em) scale(1.9)", offset: 0.35 },
    { opacity: 0, transform: "translateY(1.6em) rotate(50deg)" },
  ];
  if (find(".hearts i")) addOverlay(find(".hearts i"), "bad", "♥", keyframes, MAX_DURATION_MS);
}

function revealClue(rowIndex) {
  const row = findAll(".clues li")[rowIndex];
  if (!row) return;
  animateInTurn(findAll("b > *", row), toKeyframes("none", "scaleY(0)", "none"), 240, 0, 420);
  const keyframes = [{ opacity: 0, transform: "scale(0)" }, { opacity: 1, transform: "scale(1.3)" }, { opacity: 1, transform: "none" }];
  animateInTurn(findAll(".placed, .matching", row), keyframes, 180, 240);
  animateInTurn(findAll("p", row), [{ opacity: 0 }, { opacity: 1 }], 250, 350);
}

// Each frame is a list of patches, which cover cells of the final picture while that frame lasts.
function playFrames(frames, durationMs) {
  const drawing = find(".picture pre");
  const duration = Math.floor((0.8 * durationMs) / frames.length);
  if (!drawing) return;
  frames.forEach((patches, index) => {
    for (const [style, row, column, text] of patches) {
      const patch = addOverlay(drawing, style, text, [{ opacity: 1 }, { opacity: 1 }], { duration, delay: index * duration });
      patch.style.setProperty("--row", row);
      patch.style.setProperty("--column", column);
    }
  });
}

function celebrateWin(pointsBefore, pointsAfter, durationMs) {
  const bounce = toKeyframes("none", "translateY(-45%)", "none", "translateY(-10%)", "none");
  animateInTurn(findAll(".word b"), bounce, 450, MAX_DURATION_MS, durationMs - 100);
  throwConfetti(find(".word") || find("#screen"), 44, durationMs);
  const points = find("#page .points");
  if (!points || pointsAfter <= pointsBefore) return;
  const keyframes = [{ opacity: 1, transform: "translateX(2ch)" }, { opacity: 1, offset: 0.7 }, { opacity: 0, transform: "translate(2ch, -0.8em)" }];
  addOverlay(points.parentNode, "gold", `+${pointsAfter - pointsBefore}`, keyframes, durationMs);
  countUp(points, pointsBefore, pointsAfter, durationMs - MAX_DURATION_MS);
}

// The count is a pseudo-element's content, so the text stays final for a screen reader.
function countUp(element, first, last, durationMs) {
  const startTime = performance.now();
  const showCount = () => {
    const fraction = (performance.now() - startTime) / durationMs;
    if (fraction >= 1 || !element.isConnected) return element.removeAttribute("data-count");
    element.dataset.count = Math.round(first + (last - first) * fraction);
    requestAnimationFrame(showCount);
  };
  showCount();
}

function throwConfetti(source, count, durationMs) {
  const [origin, frame] = [source, effects].map((element) => element.getBoundingClientRect());
  const reach = (Math.min(frame.width, frame.height) * durationMs) / MAX_WIN_DURATION_MS;
  for (let index = 0; index < count; index++) {
    const [x, rise, turns] = [(Math.random() - 0.5) * reach * 1.2, (0.15 + Math.random() * 0.5) * reach, Math.random() * 2 - 1];
    const keyframes = [
      { opacity: 1, transform: "translate(0, 0) rotate(0turn)", easing: "ease-out" },
      { opacity: 1, transform: `translate(${x * 0.7}px, ${-rise}px) rotate(${turns / 2}turn)`, offset: 0.4, easing: "ease-in" },
      { opacity: 0, transform: `translate(${x}px, ${reach * 0.4 - rise}px) rotate(${turns}turn)` },
    ];
    const [style, character] = [CONFETTI_STYLES, CONFETTI_CHARACTERS].map((options) => options[index % options.length]);
    const piece = addOverlay(effects, style, character, keyframes, durationMs * (0.7 + 0.3 * Math.random()));
    piece.style.left = `${origin.left + origin.width / 2 - frame.left}px`;
    piece.style.top = `${origin.top + origin.height / 2 - frame.top}px`;
  }
}

function showRank(rank, durationMs) {
  const keyframes = [
    { opacity: 0, transform: "translate(-50%, -100%)" },
    { opacity: 1, transform: "translate(-50%, 0)", offset: 0.15 },
    { opacity: 1, transform: "translate(-50%, 0)", offset: 0.85 },
    { opacity: 0, transform: "translate(-50%, -100%)" },
  ];
  addOverlay(effects, "rank", `★ ${formatMessage("newRank", { rank })} ★`, keyframes, durationMs);
  animateInTurn(findAll(".own-row"), [{ opacity: 0, transform: "translateX(-3ch)" }, { opacity: 1, transform: "none" }], MAX_DURATION_MS);
}
