/** A tone that fades out. `delay` and `duration` are in seconds. */
type Beep = [delay: number, hertz: number, duration: number, volume: number];

const SOUNDS = {
  stone: [
    [0, 1900, 0.03, 0.25],
    [0, 420, 0.08, 0.5],
  ],
  fight: [
    [0, 160, 0.18, 0.7],
    [0.07, 900, 0.06, 0.3],
  ],
  call: [
    [0, 880, 0.2, 0.15],
    [0.12, 1175, 0.3, 0.15],
  ],
  win: [
    [0.15, 659, 0.25, 0.16],
    [0.27, 784, 0.25, 0.16],
    [0.39, 1047, 0.5, 0.16],
  ],
  loss: [
    [0.15, 494, 0.3, 0.16],
    [0.33, 392, 0.5, 0.16],
  ],
  hurry: [
    [0, 1320, 0.1, 0.2],
    [0.18, 1320, 0.1, 0.2],
  ],
} satisfies Record<string, Beep[]>;

export type Sound = keyof typeof SOUNDS;

/** A running audio context keeps the CPU busy, so it is suspended soon after the last sound. */
const SUSPEND_AFTER_MS = 3000;

/** A tone shorter than this also falls in pitch, which makes it sound like a knock. */
const KNOCK_SECONDS = 0.2;

let audio: AudioContext | undefined;
let suspendTimer: ReturnType<typeof setTimeout> | undefined;
let muted = false;

export function mute(silent: boolean): void {
  muted = silent;
}

function playTone(context: AudioContext, [delay, hertz, duration, volume]: Beep): void {
  const start = context.currentTime + delay;
  const end = start + duration;
  const oscillator = new OscillatorNode(context, { type: 'triangle', frequency: hertz });
  const gain = new GainNode(context, { gain: 0 });
  if (duration < KNOCK_SECONDS)
    oscillator.frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(hertz * 0.6, end);
  gain.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, end);
  oscillator.connect(gain).connect(context.destination);
  oscillator.start(start);
  oscillator.stop(end);
}

/** Call this in a tap: a phone's browser plays no sound until the audio context has been started by one. */
export function unlockSound(): void {
  playTones([]);
}

export function play(sound: Sound): void {
  if (!muted) playTones(SOUNDS[sound]);
}

function playTones(tones: Beep[]): void {
  audio ??= new AudioContext();
  void audio.resume();
  for (const each of tones) playTone(audio, each);
  clearTimeout(suspendTimer);
  suspendTimer = setTimeout(() => audio?.suspend(), SUSPEND_AFTER_MS);
}
