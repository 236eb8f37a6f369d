// https://w3c.github.io/IndexedDB/#request-api
import { engine, illegalConstructor, requireArguments, throwDom } from "../storage/services.js";
import { Brand, toDictionary } from "../streams/idl.js";

/** @import { Transaction } from "./transaction.js" */

/** @type {Brand<PendingRequest>} */
export const requests = new Brand(() => IDBRequest);

export class PendingRequest {
  isDone = false;
  /** @type {unknown} */
  result;
  /** @type {DOMException | null} */
  error = null;
  /** @type {Transaction | null} */
  transaction;

  /** With no transaction it opens or deletes a database. @param {object | null} source @param {Transaction | null} transaction */
  constructor(source, transaction) {
    const [object, setParent] = engine.createTarget((transaction ? IDBRequest : IDBOpenDBRequest).prototype);
    if (transaction) setParent(transaction.object);
    this.object = object;
    this.source = source;
    this.transaction = transaction;
    requests.bind(object, this);
  }

  /** @param {unknown} result @returns {boolean} whether a listener threw */
  succeed(result, event = new Event("success")) {
    [this.isDone, this.result, this.error] = [true, result, null];
    return engine.fire(this.object, event);
  }

  /** @param {DOMException} error */
  fail(error) {
    [this.isDone, this.result, this.error] = [true, undefined, error];
    const event = new Event("error", { bubbles: true, cancelable: true });
    return { threw: engine.fire(this.object, event), isHandled: event.defaultPrevented };
  }
}

/** @param {object} object */
function finishedRequest(object) {
  const request = requests.of(object);
  return request.isDone ? request : throwDom("InvalidStateError", "The request has not finished.");
}

export class IDBRequest extends EventTarget {
  constructor() {
    super();
    illegalConstructor();
  }

  get result() {
    return finishedRequest(this).result;
  }
  get error() {
    return finishedRequest(this).error;
  }
  get source() {
    return requests.of(this).source;
  }
  get transaction() {
    return requests.of(this).transaction?.object ?? null;
  }
  get readyState() {
    return requests.of(this).isDone ? "done" : "pending";
  }
}

export class IDBOpenDBRequest extends IDBRequest {}

export class IDBVersionChangeEvent extends Event {
  #oldVersion;
  #newVersion;

  /** @param {string} type @param {unknown} [init] */
  constructor(type, init = {}) {
    requireArguments(arguments, 1);
    const options = toDictionary(init, "The event's options");
    super(type, options);
    /** @param {any} version */
    const toVersion = (version) => Math.trunc(+version) || 0;
    this.#newVersion = options.newVersion == null ? null : toVersion(options.newVersion);
    this.#oldVersion = toVersion(options.oldVersion);
  }

  get oldVersion() {
    return this.#oldVersion;
  }
  get newVersion() {
    return this.#newVersion;
  }
}

/** @param {{prototype: object}} type @param {string[]} eventTypes */
export function defineHandlers(type, eventTypes) {
  for (const eventType of eventTypes) {
    const accessors = {
      /** @returns {unknown} */
      get [`on${eventType}`]() {
        return engine.handler(/** @type {any} */ (this), eventType);
      },
      /** @param {unknown} value */
      set [`on${eventType}`](value) {
        engine.handler(/** @type {any} */ (this), eventType, value);
      },
    };
    Object.defineProperties(type.prototype, Object.getOwnPropertyDescriptors(accessors));
  }
}
