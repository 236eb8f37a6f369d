// Animations keep time and fire their events; what fills forwards has its final values at once.
// https://drafts.csswg.org/web-animations-1/#the-animation-interface
import { KeyframeEffect, finalValues, players } from "./keyframe_effect.js";

const later = setTimeout.bind(globalThis);
const cancelTimer = clearTimeout.bind(globalThis);
const now = performance.now.bind(performance);

/** @type {(element: Element, cssText: string) => void} */
let setAnimatedStyle;
/** Each element's animations that are under way or fill, oldest first. @type {WeakMap<Node, Set<Animation>>} */
const relevant = new WeakMap();

/** @param {Animation} animation */
function filledValues({ effect, playbackRate }) {
  const timing = effect?.getComputedTiming();
  const fills = ["both", playbackRate < 0 ? "backwards" : "forwards"].includes(timing?.fill);
  return effect && fills && timing?.endTime < Infinity && !effect.pseudoElement ? finalValues(effect, playbackRate < 0) : [];
}

/** @param {Element} element */
function restyle(element) {
  const { style } = element.ownerDocument.createElementNS("http://www.w3.org/1999/xhtml", "div");
  for (const [name, value] of [...(relevant.get(element) ?? [])].flatMap(filledValues)) style.setProperty(name, value);
  setAnimatedStyle(element, style.cssText);
}

class Animation extends EventTarget {
  id = "";
  /** @type {KeyframeEffect | null} */
  #effect = null;
  /** @type {"idle" | "running" | "paused" | "finished"} */
  #state = "idle";
  // The current time was `#time` at the moment `#since`.
  #time = 0;
  #since = 0;
  #rate = 1;
  #timer = 0;
  /** @type {PromiseWithResolvers<Animation>} */
  #ending = Promise.withResolvers();
  #hasEnded = false;
  /** @type {Record<string, Function | null>} */
  #handlers = { finish: null, cancel: null };
  #ready = Promise.resolve(this);

  /** @param {KeyframeEffect | null} effect */
  constructor(effect = null) {
    super();
    for (const type of Object.keys(this.#handlers))
      super.addEventListener(type, (event) => this.#handlers[type]?.call(this, event));
    this.effect = effect;
  }

  get effect() {
    return this.#effect;
  }

  set effect(effect) {
    if (effect !== null && !(effect instanceof KeyframeEffect)) throw new TypeError("The effect is not a KeyframeEffect.");
    this.#list(false);
    this.#effect = effect;
    if (effect) players.set(effect, { localTime: () => this.currentTime, changed: () => this.#update() });
    this.#update();
  }

  get playState() {
    return this.#state;
  }

  get pending() {
    return false;
  }

  get ready() {
    return this.#ready;
  }

  get finished() {
    return this.#ending.promise;
  }

  get currentTime() {
    if (this.#state === "idle") return null;
    return this.#time + (this.#state === "running" ? (now() - this.#since) * this.#rate : 0);
  }

  set currentTime(time) {
    if (time !== null) this.#seek(Number(time), ["idle", "paused"].includes(this.#state) ? "paused" : "running");
  }

  get startTime() {
    return ["idle", "paused"].includes(this.#state) ? null : this.#since - this.#time / (this.#rate || 1);
  }

  set startTime(time) {
    if (time === null) this.pause();
    else this.#seek((now() - time) * this.#rate, "running");
  }

  get playbackRate() {
    return this.#rate;
  }

  set playbackRate(rate) {
    const time = this.currentTime;
    this.#rate = Number(rate);
    this.currentTime = time;
  }

  get onfinish() {
    return this.#handlers.finish;
  }

  set onfinish(handler) {
    this.#handlers.finish = typeof handler === "function" ? handler : null;
  }

  get oncancel() {
    return this.#handlers.cancel;
  }

  set oncancel(handler) {
    this.#handlers.cancel = typeof handler === "function" ? handler : null;
  }

  play() {
    const time = this.currentTime;
    const rewinds = time === null || this.#remaining(time) <= 0;
    this.#seek(rewinds ? (this.#rate < 0 ? this.#finiteEnd() : 0) : time, "running");
  }

  pause() {
    this.#seek(this.currentTime ?? 0, "paused");
  }

  reverse() {
    this.playbackRate = -this.#rate;
    this.play();
  }

  /** @param {number} rate */
  updatePlaybackRate(rate) {
    this.playbackRate = rate;
  }

  finish() {
    this.#seek(this.#rate < 0 ? 0 : this.#finiteEnd(), "finished");
    this.#announceEnd();
  }

  cancel() {
    if (this.#state === "idle") return;
    this.#ending.promise.catch(() => {});
    this.#ending.reject(new DOMException("The animation was cancelled.", "AbortError"));
    this.#hasEnded = true;
    this.#seek(0, "idle");
    later(() => this.dispatchEvent(new Event("cancel")));
  }

  commitStyles() {
    const target = /** @type {HTMLElement | null | undefined} */ (this.#effect?.target);
    for (const [name, value] of this.#state === "idle" ? [] : filledValues(this)) target?.style.setProperty(name, value);
  }

  /** None is ever removed for being replaced. */
  persist() {}

  #end() {
    return this.#effect?.getComputedTiming().endTime ?? 0;
  }

  #finiteEnd() {
    if (this.#end() === Infinity) throw new DOMException("The animation has no end.", "InvalidStateError");
    return this.#end();
  }

  /** @param {number} time */
  #remaining(time) {
    return this.#rate ? ((this.#rate < 0 ? 0 : this.#end()) - time) / this.#rate : Infinity;
  }

  /** @param {number} time @param {Animation["playState"]} state */
  #seek(time, state) {
    [this.#time, this.#since, this.#state] = [time, now(), state];
    this.#update();
  }

  #update() {
    cancelTimer(this.#timer);
    const remaining = this.#remaining(this.currentTime ?? 0);
    if (this.#hasEnded && (this.#state === "idle" || (this.#state !== "finished" && remaining > 0)))
      [this.#ending, this.#hasEnded] = [Promise.withResolvers(), false];
    if (this.#state === "running" && remaining < 2 ** 31) this.#timer = later(() => this.finish(), Math.ceil(remaining));
    this.#list(this.#state === "finished" ? filledValues(this).length > 0 : this.#state !== "idle");
  }

  #announceEnd() {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    this.#ending.resolve(this);
    later(() => this.dispatchEvent(new Event("finish")));
  }

  /** @param {boolean} isRelevant */
  #list(isRelevant) {
    const target = this.#effect?.target;
    if (!target) return;
    const listed = relevant.get(target) ?? new Set();
    relevant.set(target, listed);
    if (isRelevant) listed.add(this);
    else if (!listed.delete(this)) return;
    restyle(target);
  }
}

/** @param {Element} element @param {unknown} keyframes @param {any} options */
function animate(element, keyframes, options) {
  const animation = new Animation(new KeyframeEffect(element, keyframes, options));
  animation.id = options.id ?? "";
  animation.play();
  return animation;
}

/** @param {ParentNode} root @param {boolean} subtree */
const animationsOf = (root, subtree) =>
  [root, ...(subtree ? root.querySelectorAll("*") : [])].flatMap((node) => [...(relevant.get(node) ?? [])]);

/** @param {{setAnimatedStyle: typeof setAnimatedStyle}} natives */
export default function (natives) {
  ({ setAnimatedStyle } = natives);
  for (const { name, prototype } of [Animation, KeyframeEffect])
    Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
  return { Animation, KeyframeEffect, animate, animationsOf };
}
