// Soft sounds, made on the spot: paper, wood and a small bell.

import { setting } from "./storage.js";

/** @type {AudioContext | undefined} */
let context;

// Browsers let a page make sound only after a touch or a key.
for (const gesture of ["click", "keydown"]) {
  addEventListener(
    gesture,
    () => {
      if (!setting("sound")) return;
      context ??= new AudioContext();
      context.resume().catch(() => {});
    },
    { capture: true },
  );
}

/**
 * @param {AudioContext} audio
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output
 * @param {{at: number, length: number, volume: number}} shape
 */
function strike(audio, source, output, { at, length, volume }) {
  const start = audio.currentTime + at;
  const fade = new GainNode(audio, { gain: 0 });
  fade.gain.setValueAtTime(0, start);
  fade.gain.linearRampToValueAtTime(volume, start + 0.008);
  fade.gain.exponentialRampToValueAtTime(0.0001, start + length);
  output.connect(fade).connect(audio.destination);
  source.start(start);
  source.stop(start + length);
}

/** @type {(audio: AudioContext, frequency: number, at: number, length: number, volume: number) => void} */
function tone(audio, frequency, at, length, volume) {
  const source = new OscillatorNode(audio, { frequency });
  strike(audio, source, source, { at, length, volume });
}

/** @type {(audio: AudioContext, frequency: number, at: number) => void} */
function rustle(audio, frequency, at) {
  const buffer = audio.createBuffer(1, audio.sampleRate / 5, audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const source = new AudioBufferSourceNode(audio, { buffer });
  const band = source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency }));
  strike(audio, source, band, { at, length: 0.16, volume: 0.12 });
}

/** @type {(notes: number[]) => (audio: AudioContext) => void} */
const chime = (notes) => (audio) => {
  for (const [index, note] of notes.entries()) tone(audio, note, index * 0.12, 1.1, 0.05);
};

/** @satisfies {Record<string, (audio: AudioContext) => void>} */
const SOUNDS = {
  card: (audio) => rustle(audio, 1500, 0),
  deal: (audio) => {
    for (let card = 0; card < 6; card++) rustle(audio, 2200, card * 0.08);
  },
  knock: (audio) => {
    for (const at of [0, 0.19]) {
      tone(audio, 150, at, 0.16, 0.35);
      rustle(audio, 500, at);
    }
  },
  win: chime([523, 659, 784]),
  loss: chime([392, 330]),
};

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (context?.state === "running" && setting("sound")) SOUNDS[name](context);
}
