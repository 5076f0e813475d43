// The board of Word Challenge: builds its tiles from the server's compact markup, and shows the typed letters in them.

import { formatMessage } from "./i18n.js";

// By the digits of `data-marks`. `formatAnswer` gives the next mark, like `format_mark_answer` on the server.
const MARKS = [
  { name: "", formatAnswer: (letter) => `-${letter}` },
  { name: "out", label: formatMessage("markOut"), formatAnswer: (letter) => `+${letter}` },
  { name: "in", label: formatMessage("markIn"), formatAnswer: (letter, index) => `${letter}${index + 1}` },
  { name: "in place", label: formatMessage("markInPlace"), formatAnswer: (letter) => `.${letter}` },
];
const NOT_A_GUESS = /^[/?+.-]|\d/; // a command, a hint request or marks

const createElement = (tag, properties) => Object.assign(document.createElement(tag), properties);
export const listNextTiles = () => [...document.querySelectorAll(".next-row u")];

// Return `html` with each guess split into tiles and pegs, followed by the next row and the empty rows.
export function expandBoards(html) {
  if (!html.includes("<ol")) return html;
  const template = createElement("template", { innerHTML: html });
  for (const board of template.content.querySelectorAll(".clues")) {
    const marks = [...board.dataset.marks].map((digit) => MARKS[digit]);
    const ghosts = [...board.dataset.next];
    for (const row of board.children) expandGuess(row, marks);
    const pegCount = ghosts.length || board.querySelectorAll("li:first-child .pegs i").length;
    board.parentNode.classList.toggle("short-words", pegCount <= 6 && pegCount !== 4); // rows of three pegs, and not of four
    if (!ghosts.length) continue;
    board.appendChild(createBlankRow("li", "next-row", ghosts));
    const emptyRows = createElement("div", { className: "empty-rows" });
    for (let count = 0; count < board.dataset.empty; count++) emptyRows.appendChild(createBlankRow("div", "", ghosts.map(() => "_")));
    board.after(emptyRows);
  }
  return template.innerHTML;
}

// Consume one of `marks` for each letter. Without marks, the tiles are not buttons.
function expandGuess(row, marks) {
  const word = row.firstElementChild;
  const letters = [...word.textContent];
  const pegs = createElement("span", { className: "pegs" });
  word.textContent = "";
  letters.forEach((letter, index) => {
    word.appendChild(marks.length ? createMarkButton(letter, index, marks.shift()) : createElement("u", { textContent: letter }));
    pegs.appendChild(createElement("i", { className: { "●": "placed", "○": "matching" }[row.dataset.pegs[index]] || "" }));
  });
  word.after(pegs);
}

function createMarkButton(letter, index, mark) {
  const button = createElement("button", { textContent: letter, value: mark.formatAnswer(letter, index), tabIndex: -1 });
  button.dataset.mark = mark.name;
  if (mark.label) button.setAttribute("aria-label", `${letter}, ${mark.label}`);
  return button;
}

function createBlankRow(tag, className, ghosts) {
  const row = createElement(tag, { className, innerHTML: "<b></b><span class=pegs></span><p></p>" });
  row.setAttribute("aria-hidden", "true"); // a screen reader has the input instead
  for (const ghost of ghosts) {
    row.children[0].appendChild(createElement("u")).dataset.ghost = ghost === "_" ? "" : ghost;
    row.children[1].appendChild(createElement("i"));
  }
  return row;
}

// Fill the next row from `text`. Return whether the row shows all of it.
export function fillNextRow(text) {
  const tiles = listNextTiles();
  const isGuess = tiles.length > 0 && !NOT_A_GUESS.test(text.trim());
  const letters = isGuess ? [...text.trim().normalize()] : [];
  tiles.forEach((tile, index) => {
    const letter = letters[index] || "";
    tile.textContent = letter.toUpperCase().length === letter.length ? letter.toUpperCase() : letter; // not "SS" for "ß"
    tile.className = letters.length > tiles.length ? "too-long" : isGuess && index === letters.length ? "cursor" : "";
  });
  return isGuess && letters.length <= tiles.length;
}
