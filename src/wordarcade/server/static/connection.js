// Applies each answer at most once, and only to the prompt that it was given for, through disconnects and restarts.
//
// Answers are sent one at a time, each with its prompt's hash, which the server checks. A new connection starts at the last
// resume token, and the answers acknowledged since then are replayed while the hashes match. An answer without a reply
// is resent only if its prompt comes again and `allowsResend`. The Python client follows the same rules.

import { MessageDecoder, canInflate, readMessageText } from "./decoding.js";
import { formatMessage, locale } from "./i18n.js";
import { saveSessionValue } from "./storage.js";

const PROTOCOL_VERSION = 3; // also in ui/serialization.py
const HUGE_PICTURE_QUERY = "(min-width: 1000px) and (min-height: 700px)"; // the server sends one size of each picture
const NO_RECONNECT_CLOSE_CODE = 4000; // reconnect at the player's next answer, and not automatically
const STALL_TIMEOUT_MS = 1000; // without a reply, after which input is disabled
const RESPONSE_TIMEOUT_MS = 4000; // without a reply, after which the socket is replaced
const MIN_BACKOFF_MS = 250;
const MAX_BACKOFF_MS = 4000;
const RATE_LIMIT_RETRY_MS = 100;
const STORAGE_RETRY_MS = 2000;

export class Connection {
  // `listener` has showPrompt(prompt, warning), showUpdate(prompt) and showState(state, pendingAnswer).
  constructor(listener, resumeToken) {
    this.listener = listener;
    this.resumeToken = resumeToken;
    this.state = "connecting"; // or "online", "stalled" or "offline". Answers are accepted only while it is "online"
    this.prompt = null; // the latest that was passed to the listener
    this.pending = null; // the answer that has had no reply: {text, isTyped, promptHash, allowsResend}
    this.replayLog = []; // the answers acknowledged since `resumeToken`
    this.queue = []; // answers given while another is pending: {text, isTyped}
    this.warning = ""; // to show with the next prompt
    this.failureCount = 0;
    this.openSocket();
  }

  submitAnswer(text, isTyped) {
    if (this.state !== "online") return;
    if (this.isSuspended) {
      this.setState("connecting");
      return this.openSocket();
    }
    this.queue.push({ text, isTyped });
    this.sendQueuedAnswer();
  }

  openSocket() {
    this.closeSocket();
    const tz = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const query = new URLSearchParams({ protocol: PROTOCOL_VERSION, tz, locale, place: this.resumeToken });
    if (matchMedia(HUGE_PICTURE_QUERY).matches) query.set("huge", "");
    if (canInflate) query.set("deflate", "");
    const decoder = new MessageDecoder();
    const socket = (this.socket = new WebSocket(`${location.origin.replace("http", "ws")}/play?${query}`));
    // Inflating is asynchronous, so a chain keeps the order. `closeSocket` cancels the rest by removing the handlers.
    let chain = Promise.resolve();
    const handleInOrder = (value, handle) => (chain = chain.then(() => value).then((result) => socket.onmessage && handle(result)));
    socket.onmessage = ({ data }) => handleInOrder(readMessageText(data), (text) => this.handleMessage(decoder.decode(text)));
    socket.onclose = (event) => handleInOrder(event, ({ code }) => (code === NO_RECONNECT_CLOSE_CODE ? this.suspend() : this.scheduleReconnect()));
    this.setTimer(RESPONSE_TIMEOUT_MS * Math.min(4, 1 + this.failureCount), () => this.scheduleReconnect());
  }

  // Exponential backoff with jitter, so that the clients of a restarted server do not all reconnect at once.
  scheduleReconnect() {
    this.closeSocket();
    this.setState("offline");
    const backoffMs = Math.min(MAX_BACKOFF_MS, MIN_BACKOFF_MS * 2 ** this.failureCount++);
    this.setTimer(backoffMs * (0.5 + Math.random()), () => this.openSocket());
  }

  // Stay disconnected until the player's next answer.
  suspend() {
    this.closeSocket();
    this.pending = null;
    this.replayLog = [];
    this.queue = [];
    this.isSuspended = true;
    this.setState("online");
  }

  closeSocket() {
    clearTimeout(this.timer);
    if (this.socket) {
      this.socket.onclose = this.socket.onmessage = null;
      this.socket.close();
    }
    this.inFlight = null; // the answer, pending or replayed, that awaits a reply on this socket
    this.replayIndex = 0; // how many entries of `replayLog` this socket has acknowledged
    this.isSuspended = false;
  }

  setState(state) {
    if (state === this.state) return;
    this.state = state;
    if (state !== "online") this.discardQueuedAnswers(() => true);
    this.listener.showState(state, this.pending);
  }

  handleMessage({ prompt, isUpdate, isRateLimited, isStale }) {
    if (isUpdate) return this.handleUpdate(prompt);
    clearTimeout(this.timer);
    this.failureCount = 0;
    if (isRateLimited) return this.setTimer(RATE_LIMIT_RETRY_MS, () => this.sendAnswer(this.inFlight));
    if (prompt.isStorageUnavailable) return this.waitForStorage(prompt);
    if (!this.inFlight || this.inFlight !== this.pending) prompt.events = []; // a replayed answer has been animated
    this.acknowledgeAnswer(isStale);
    const nextAnswer = this.replayLog[this.replayIndex] || (this.pending && this.pending.allowsResend && this.pending);
    if (nextAnswer && nextAnswer.promptHash === prompt.hash) this.sendAnswer(nextAnswer);
    else this.acceptPrompt(prompt);
  }

  // An update is not a reply. If an answer is in flight, its reply will include the update.
  handleUpdate(prompt) {
    if (this.inFlight) return;
    if (prompt.hash !== this.prompt.hash) return this.acceptPrompt(Object.assign({ isUpdate: true }, prompt));
    this.prompt = prompt;
    this.listener.showUpdate(prompt);
  }

  // The server cannot reach its database. `pending` stays, and is resent like any answer without a reply.
  waitForStorage(prompt) {
    this.closeSocket();
    this.setState("offline");
    this.listener.showPrompt(prompt, "");
    this.setTimer(STORAGE_RETRY_MS, () => this.openSocket());
  }

  acknowledgeAnswer(isStale) {
    if (!this.inFlight) return;
    if (this.inFlight === this.pending) {
      if (isStale) this.warning = formatMessage("answerStale");
      else this.replayLog.push(this.pending);
      this.pending = null;
    }
    if (!isStale) this.replayIndex += 1;
    this.inFlight = null;
  }

  acceptPrompt(prompt) {
    const hasNewToken = prompt.resumeToken && prompt.resumeToken !== this.resumeToken;
    if (this.pending && !hasNewToken) this.warning = formatMessage("answerUnconfirmed");
    this.pending = null;
    // Queued answers are kept within one input scope. Typed ones are also kept on the way from the main menu.
    const previous = this.prompt || prompt;
    const isAtMenu = /^(menu$|together:)/.test(this.resumeToken) && !previous.isMasked;
    if (prompt.inputScope !== previous.inputScope) this.discardQueuedAnswers(({ isTyped }) => !(isTyped && isAtMenu));
    if (hasNewToken || (prompt.resumeToken && !prompt.allowsResend)) {
      this.resumeToken = prompt.resumeToken;
      this.replayIndex = 0;
      saveSessionValue("place", prompt.resumeToken);
    }
    // If this prompt is already in the log, the answers since then form a cycle and need no replay.
    const cycleIndex = this.replayLog.findIndex(({ promptHash }) => promptHash === prompt.hash);
    if (cycleIndex >= 0) this.replayIndex = Math.min(this.replayIndex, cycleIndex);
    this.replayLog.length = this.replayIndex;
    const { warning } = this;
    this.warning = "";
    this.prompt = prompt;
    this.setState("online");
    this.listener.showPrompt(prompt, warning);
    this.sendQueuedAnswer();
  }

  discardQueuedAnswers(predicate) {
    const hasTypedText = this.queue.filter(predicate).some(({ text, isTyped }) => isTyped && text.trim());
    if (hasTypedText && !this.warning) this.warning = formatMessage("typeAheadDiscarded");
    this.queue = this.queue.filter((answer) => !predicate(answer));
  }

  sendQueuedAnswer() {
    if (this.pending || !this.queue.length) return;
    this.pending = Object.assign(this.queue.shift(), { promptHash: this.prompt.hash, allowsResend: this.prompt.allowsResend });
    this.sendAnswer(this.pending);
  }

  sendAnswer(answer) {
    this.inFlight = answer;
    this.socket.send(`${answer.promptHash} ${answer.text}`);
    this.setTimer(STALL_TIMEOUT_MS, () => {
      if (this.state === "online") this.setState("stalled");
      this.setTimer(RESPONSE_TIMEOUT_MS - STALL_TIMEOUT_MS, () => this.scheduleReconnect());
    });
  }

  setTimer(delayMs, callback) {
    clearTimeout(this.timer);
    this.timer = setTimeout(callback, delayMs);
  }
}
