// https://drafts.csswg.org/web-animations-1/#the-keyframeeffect-interface

/** @typedef {Record<string, any>} Fields */

const defaultTiming = {
  delay: 0, endDelay: 0, fill: "auto", iterationStart: 0, iterations: 1, duration: "auto", direction: "normal", easing: "linear",
};
const notProperties = ["offset", "easing", "composite", "computedOffset"];

/** For each effect that an animation plays: its time, and what to call when it changes.
 * @type {WeakMap<KeyframeEffect, {localTime: () => number | null, changed: () => void}>} */
export const players = new WeakMap();

/** Both a list of keyframes and an object of lists become the former. @param {any} given @returns {Fields[]} */
function readKeyframes(given) {
  if (given == null) return [];
  if (given[Symbol.iterator]) return [...given].map((frame) => ({ ...frame }));
  return Object.entries(given)
    .filter(([name]) => !notProperties.includes(name))
    .flatMap(([name, values]) =>
      [values].flat().map((value, index, { length }) => ({ offset: length > 1 ? index / (length - 1) : 1, [name]: value })),
    )
    .sort((a, b) => a.offset - b.offset);
}

/** @param {string} name */
function cssName(name) {
  if (name.startsWith("--")) return name;
  return name.replace(/^css(?=Float|Offset)./, (text) => text[3].toLowerCase()).replace(/[A-Z]/g, "-$&").toLowerCase();
}

export class KeyframeEffect {
  /** @type {Fields} */
  #timing = { ...defaultTiming };
  #frames;
  #target;
  #pseudoElement;

  /** @param {Element | null} target @param {unknown} keyframes @param {any} [options] a duration, or a dictionary */
  constructor(target, keyframes, options = {}) {
    if (target !== null && !target?.nodeType) throw new TypeError("The target is not an element.");
    this.#target = target;
    this.#frames = readKeyframes(keyframes);
    this.#pseudoElement = options?.pseudoElement ?? null;
    this.updateTiming(typeof options === "object" ? options : { duration: options });
  }

  get target() {
    return this.#target;
  }

  get pseudoElement() {
    return this.#pseudoElement;
  }

  /** @returns {Fields[]} */
  getKeyframes() {
    return this.#frames.map((frame, index, { length }) => ({
      offset: null,
      easing: "linear",
      composite: "auto",
      ...frame,
      computedOffset: Number(frame.offset ?? (length > 1 ? index / (length - 1) : 1)),
    }));
  }

  /** @param {unknown} keyframes */
  setKeyframes(keyframes) {
    this.#frames = readKeyframes(keyframes);
    players.get(this)?.changed();
  }

  getTiming() {
    return { ...this.#timing };
  }

  /** @param {Fields | null} changes */
  updateTiming(changes = {}) {
    const timing = Object.fromEntries(Object.entries(this.#timing).map(([name, old]) => [name, changes?.[name] ?? old]));
    if (!(timing.iterations >= 0) || !(timing.duration === "auto" || timing.duration >= 0))
      throw new TypeError("An animation's duration and iterations must not be negative.");
    this.#timing = timing;
    players.get(this)?.changed();
  }

  /** @returns {Fields} */
  getComputedTiming() {
    const { delay, endDelay, fill, iterations } = this.#timing;
    const duration = Number(this.#timing.duration) || 0;
    const activeDuration = duration * iterations || 0;
    const localTime = players.get(this)?.localTime() ?? null;
    const elapsed = (localTime ?? NaN) - delay;
    const isActive = elapsed >= 0 && elapsed < activeDuration;
    const isHeld = elapsed >= activeDuration && ["forwards", "both"].includes(fill);
    return {
      ...this.#timing,
      fill: fill === "auto" ? "none" : fill,
      duration,
      activeDuration,
      endTime: Math.max(0, delay + activeDuration + endDelay),
      localTime,
      progress: isActive ? (elapsed / duration) % 1 : isHeld ? 1 : null,
      currentIteration: isActive ? Math.floor(elapsed / duration) : isHeld ? Math.ceil(iterations) - 1 : null,
    };
  }
}

/** The properties and values at which an effect ends. @param {KeyframeEffect} effect @param {boolean} isRewinding */
export function finalValues(effect, isRewinding) {
  const { direction, iterations } = effect.getTiming();
  const turnsBack = !isRewinding && direction.startsWith("alternate") && iterations % 2 === 0;
  const endsAtStart = (direction.endsWith("reverse") !== turnsBack) !== isRewinding;
  return effect
    .getKeyframes()
    .filter((frame) => frame.computedOffset === (endsAtStart ? 0 : 1))
    .flatMap((frame) => Object.entries(frame))
    .filter(([name]) => !notProperties.includes(name))
    .map(([name, value]) => [cssName(name), String(value)]);
}
