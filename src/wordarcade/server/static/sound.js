// Short square-wave melodies, synthesized with the Web Audio API. No audio context exists until sound is switched on.

const VOLUME = 0.05;
const MIDDLE_C_HZ = 261.63;
// The duration of each note in seconds, and the notes in semitones above middle C.
const MELODIES = {
  key: [0.025, [19]],
  clue: [0.06, [7, 7]],
  hit: [0.07, [12, 19]],
  miss: [0.11, [-7, -12]],
  rejection: [0.07, [-12]],
  win: [0.09, [12, 16, 19, 24, 19, 24]],
  loss: [0.14, [0, -3, -6, -12]],
  rank: [0.08, [19, 24, 28, 31, 36]],
};

const MELODY_BY_EVENT = {
  LettersFound: "hit", WordSpelled: "hit", GuessMissed: "miss", ClueGiven: "clue", AnswerRejected: "rejection",
  RoundWon: "win", RoundLost: "loss", TopRankReached: "rank",
};

const AudioContextClass = window.AudioContext || window.webkitAudioContext;
let context = null;
let isEnabled = false;

export function setSoundEnabled(value) {
  isEnabled = value && Boolean(AudioContextClass);
}

// Browsers let audio start only during a key press or a tap, which the server's reply is not.
function resumeContext() {
  if (!isEnabled) return;
  context = context || new AudioContextClass();
  if (context.state !== "running") context.resume();
}
for (const type of ["keydown", "click"]) document.addEventListener(type, resumeContext, true);

export function playEventSounds(events) {
  playSounds(...events.map(([name]) => MELODY_BY_EVENT[name]).filter(Boolean));
}

// Play the melodies of `names` one after the other.
export function playSounds(...names) {
  if (!isEnabled || !context) return;
  let startTime = context.currentTime;
  for (const [duration, notes] of names.map((name) => MELODIES[name])) {
    for (const note of notes) {
      playNote(MIDDLE_C_HZ * 2 ** (note / 12), startTime, duration);
      startTime += duration;
    }
  }
}

function playNote(frequency, startTime, duration) {
  const oscillator = context.createOscillator();
  const amplifier = context.createGain();
  oscillator.type = "square";
  oscillator.frequency.value = frequency;
  amplifier.gain.setValueAtTime(VOLUME, startTime);
  amplifier.gain.linearRampToValueAtTime(0, startTime + duration);
  oscillator.connect(amplifier);
  amplifier.connect(context.destination);
  oscillator.start(startTime);
  oscillator.stop(startTime + duration);
}
