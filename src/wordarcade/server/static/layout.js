// Fits a prompt into the viewport, and preserves the position of every scroll container.

import { formatMessage } from "./i18n.js";

// Classes of the body that describe its content, since the browsers of older tablets have no `:has()`.
const SELECTOR_BY_CONTENT_CLASS = {
  "has-scene": ".scene", // a picture and the lives
  "has-leaderboard": ".scene .sidebar", // the top 5, beside the scene
  "has-boards": "#page > .row > .sidebar + .sidebar", // the leaderboards of all games
  "has-standings": "#page > .row > .sidebar:only-child", // a room's standings, after the last word
  "has-list": "#page > .list", // a scroll container that fills the remaining height
  "has-clues": "#page > .notebook", // that list holds clues
  "has-word": ".word",
  "has-keys": ".letters",
  projector: ".room-overview, .results-matrix",
};
// These are applied in order until the screen no longer overflows: a number scales the picture, and a string is a class of
// the body from small.css. Overflow is measured, since a hint, an alphabet and a phone's keyboard may each be of any size.
const COMPACTION_STEPS = [0.9, 0.8, "compact", 0.7, 0.6, 0.5, "no-picture", "low-keys", "no-keys"];
const LIST_COMPACTION_CLASS = "low-rows"; // added if the list overflows
const PAGE_FRACTION = 0.7; // of the visible area, for one page of scrolling
const INDICATOR_TAP_HEIGHT_PX = 48;
const MIN_INDICATED_OVERFLOW_PX = 8;
const INDICATOR_LABELS = { scrollLabel: formatMessage("scroll"), earlierLabel: formatMessage("earlierGuesses") };

const screen = document.getElementById("screen");
const getList = () => document.querySelector("#page > .list");
const listScrollContainers = () => [screen, getList()].filter(Boolean);
const measureOverflowBelow = (element) => element.scrollHeight - element.clientHeight - element.scrollTop;
const measureOverflowRight = (element) => element.scrollWidth - element.clientWidth - element.scrollLeft;
const isOverflowing = (element) => element.scrollHeight > element.clientHeight + 1;
let stepCount = 0; // of the compaction steps that are applied

// Call `draw`, and fit the result. While `isSamePrompt`, compaction steps are kept so that the layout does not shift.
// "no-keys" is always reset, or one long notice would end play by taps.
export function redrawAndFit(draw, isSamePrompt) {
  const { scrollTop } = screen;
  const oldList = getList();
  const listState = oldList && measureOverflowBelow(oldList) >= 1 && { text: oldList.textContent, top: oldList.scrollTop };
  draw();
  resetCompaction(isSamePrompt ? Math.min(stepCount, COMPACTION_STEPS.length - 1) : 0);
  fitLayout();
  screen.scrollTop = isSamePrompt ? scrollTop : 0;
  revealCurrentRound();
  const list = getList();
  if (listState && list && list.textContent === listState.text) list.scrollTop = listState.top;
  updateOverflowIndicators();
}

function resetCompaction(newStepCount) {
  const { classList, style } = document.body;
  stepCount = newStepCount;
  classList.remove(LIST_COMPACTION_CLASS);
  style.setProperty("--picture-scale", Math.min(1, ...COMPACTION_STEPS.slice(0, stepCount).filter(Number.isFinite)));
  COMPACTION_STEPS.forEach((step, index) => typeof step === "string" && classList.toggle(step, index < stepCount));
}

export function fitLayout() {
  const { classList } = document.body;
  for (const [className, selector] of Object.entries(SELECTOR_BY_CONTENT_CLASS)) {
    classList.toggle(className, Boolean(document.querySelector(selector)));
  }
  while (stepCount < COMPACTION_STEPS.length && [screen, screen.parentNode].some(isOverflowing)) resetCompaction(stepCount + 1);
  if (getList() && isOverflowing(getList())) classList.add(LIST_COMPACTION_CLASS);
  updateOverflowIndicators();
}

// Scroll the screen or, once that is at its end, the list. Return false if neither can move in that direction.
export function scrollVertically(pageCount) {
  const container = listScrollContainers().find((each) => (pageCount > 0 ? measureOverflowBelow(each) : each.scrollTop) >= 1);
  if (container) container.scrollTop += pageCount * PAGE_FRACTION * container.clientHeight;
  return Boolean(container);
}

export function scrollHorizontally(pageCount) {
  const container = listScrollContainers().find((each) => (pageCount > 0 ? measureOverflowRight(each) : each.scrollLeft) >= 1);
  if (container) container.scrollLeft += pageCount * PAGE_FRACTION * container.clientWidth;
  return Boolean(container);
}

// Return the action of the overflow indicator under a pointer event, or null.
// If an indicator points both down and right, its right half scrolls horizontally.
export function findScrollAction({ target, clientX, clientY }) {
  const { top, bottom, left, width } = target.getBoundingClientRect();
  if (target.matches(".overflow-above") && clientY - top < INDICATOR_TAP_HEIGHT_PX) return () => scrollVertically(-1);
  if (!target.matches(".overflow-below, .overflow-right") || bottom - clientY > INDICATOR_TAP_HEIGHT_PX) return null;
  const isHorizontal = target.matches(".overflow-right") && (!target.matches(".overflow-below") || clientX > left + width / 2);
  // The column of names is sticky, so a whole horizontal page would skip words.
  return isHorizontal ? () => scrollHorizontally(0.5) : () => scrollVertically(1);
}

// Scroll to the latest clue, and to the word if it overflows even after compaction.
function revealCurrentRound() {
  for (const clues of document.querySelectorAll("#page > .notebook")) clues.scrollTop = clues.scrollHeight;
  for (const word of document.querySelectorAll(".word")) word.scrollIntoView({ block: "nearest" });
}

// A phone shows no scroll bar, so content that is clipped between two lines would look complete.
function updateOverflowIndicators() {
  for (const container of listScrollContainers()) {
    if (!container.dataset.scrollLabel) Object.assign(container.dataset, INDICATOR_LABELS); // style.css displays them
    container.classList.toggle("overflow-below", measureOverflowBelow(container) > MIN_INDICATED_OVERFLOW_PX);
    container.classList.toggle("overflow-right", measureOverflowRight(container) > MIN_INDICATED_OVERFLOW_PX);
    // Only the list of clues starts scrolled to its end.
    container.classList.toggle("overflow-above", container.matches(".notebook") && container.scrollTop > MIN_INDICATED_OVERFLOW_PX);
  }
}
document.addEventListener("scroll", updateOverflowIndicators, true);

// Safari overlays its keyboard on the page instead of resizing the layout viewport.
function handleResize() {
  const viewport = window.visualViewport || { height: innerHeight, scale: 1 };
  document.documentElement.style.setProperty("--height", `${viewport.height * viewport.scale}px`);
  if (viewport.scale === 1) scrollTo(0, 0);
  resetCompaction(0);
  fitLayout();
  revealCurrentRound();
}
(window.visualViewport || window).addEventListener("resize", handleResize);
handleResize();
