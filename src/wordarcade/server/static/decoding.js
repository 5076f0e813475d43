// Decodes the server's delta-encoded messages. This is the only script that knows their member names.

import { expandBoards } from "./board.js";

const FRAGMENT_FIELDS = ["text", "page", "keyboard"];

export const canInflate = "DecompressionStream" in window;

// Return the JSON in a message's `data`, or a promise of it. A long reply arrives compressed, as a blob.
export function readMessageText(data) {
  return typeof data === "string" ? data : new Response(data.stream().pipeThrough(new DecompressionStream("deflate"))).text();
}

export class MessageDecoder {
  constructor() {
    this.fields = {}; // the latest value of each member on this socket
  }

  // Return the message's flags, and its complete prompt.
  decode(data) {
    const message = JSON.parse(data);
    const { changes } = message;
    for (const [name, value] of Object.entries(changes)) {
      this.fields[name] = FRAGMENT_FIELDS.includes(name) ? applyDelta(this.fields[name] || [], value) : value;
    }
    if (changes.countdown) this.fields.countdown = decodeCountdown(changes.countdown);
    const prompt = buildPrompt(this.fields);
    prompt.events = message.events || [];
    if (message.parting || prompt.isStorageUnavailable) prompt.settings = null; // they are not the player's
    return { isUpdate: message.update, isRateLimited: message.again, isStale: message.stale, prompt };
  }
}

function decodeCountdown([, label, remainingMs, isProminent]) {
  return { label, deadline: performance.now() + remainingMs, isProminent };
}

function decodeSettings([, , hasMotion, hasSound, hasHighContrast]) {
  return { hasMotion, hasSound, hasHighContrast };
}

// In `delta`, a string replaces one fragment, and a number copies that many unchanged fragments.
function applyDelta(previousFragments, delta) {
  const fragments = [];
  for (const entry of delta) {
    if (typeof entry === "string") fragments.push(entry);
    else fragments.push(...previousFragments.slice(fragments.length, fragments.length + entry));
  }
  return fragments;
}

function buildPrompt(fields) {
  return {
    hash: fields.prompt_id,
    inputScope: fields.input_scope,
    resumeToken: fields.place,
    allowsResend: fields.allows_resend,
    isStorageUnavailable: fields.retry,
    isMasked: fields.masked,
    clearsScreen: fields.covers,
    escapeCommand: fields.escape,
    takesText: fields.takes_text,
    quickLetters: fields.quick_letters,
    settings: decodeSettings(fields.settings),
    countdown: fields.countdown,
    lines: fields.text.join("\n").split("\n"),
    // Both are keyed by the id of the element that displays the value.
    text: { title: fields.title, status: fields.status, prompt: fields.prompt, tip: fields.tip },
    html: {
      "live-values": fields.news,
      page: expandBoards(fields.page.join("\n")),
      keyboard: fields.keyboard.join(""),
      notice: fields.notice,
      choices: fields.choices,
      "inline-choices": fields.brief,
      commands: fields.keys,
    },
  };
}
