// https://w3c.github.io/IndexedDB/#transaction
import { engine, illegalConstructor, requireArguments, throwDom } from "../storage/services.js";
import { Brand } from "../streams/idl.js";
import { storeHandle } from "./object_store.js";
import { PendingRequest } from "./request.js";
import { sortedNames } from "./string_list.js";

/** @import { Connection } from "./database.js" */
/** @import { Span } from "../storage/table.js" */

/** @typedef {{request: PendingRequest | null, operation: () => unknown}} Step */

/** @type {Brand<Transaction>} */
const transactions = new Brand(() => IDBTransaction);

const abortError = (message = "The transaction was aborted.") => new DOMException(message, "AbortError");

/** It changes the replica in place, and remembers how to undo that. */
export class Transaction {
  /** @type {"open" | "committing" | "finished"} */
  state = "open";
  /** @type {DOMException | null} */
  error = null;
  /** Script's objects, by the schema of their store or index. @type {Map<object, any>} */
  handles = new Map();
  /** Steps that undo changes to the schema. @type {(() => void)[]} */
  schemaUndo = [];
  /** Called after the last event. @type {((hasCommitted: boolean) => void) | undefined} */
  onEnd;

  /** @type {Step[]} */
  #queue = [];
  /** The first step of the queue that has not run. */
  #next = 0;
  /** Earlier values, by table and key. @type {Map<number, Map<string, string | undefined>>} */
  #changed = new Map();
  /** It is active until this microtask checkpoint ends, and during its events. */
  #activeUntil = engine.checkpoint();
  #isDispatching = false;
  #isCloning = false;

  /** @param {Connection} connection @param {number[] | null} scope @param {string} mode */
  constructor(connection, scope, mode, durability = "default") {
    const [object, setParent] = engine.createTarget(IDBTransaction.prototype);
    setParent(connection.object);
    transactions.bind(object, this);
    this.object = object;
    this.connection = connection;
    this.scope = scope;
    this.mode = mode;
    this.writes = mode !== "readonly";
    this.durability = durability;
    connection.transactions.add(this);
  }

  get stores() {
    return this.connection.schema.stores.filter((store) => this.scope?.includes(store.id) ?? true);
  }

  checkActive() {
    const isActive = this.#isDispatching || this.#activeUntil === engine.checkpoint();
    if (this.state !== "open" || this.#isCloning || !isActive)
      throwDom("TransactionInactiveError", "The transaction is not active.");
  }

  checkWritable() {
    this.checkActive();
    if (!this.writes) throwDom("ReadOnlyError", "The transaction is read-only.");
  }

  checkUnfinished() {
    if (this.state === "finished") throwDom("InvalidStateError", "The transaction has finished.");
  }

  /** Getters run meanwhile, and may not make requests. @param {unknown} value */
  serialize(value) {
    this.#isCloning = true;
    try {
      return engine.serialize(value);
    } finally {
      this.#isCloning = false;
    }
  }

  /** @param {object} source @param {() => unknown} operation */
  request(source, operation) {
    const request = new PendingRequest(source, this);
    this.enqueue(request, operation);
    return request.object;
  }

  /** Without a request, a failure aborts. @param {PendingRequest | null} request @param {() => unknown} operation */
  enqueue(request, operation) {
    this.#queue.push({ request, operation });
  }

  /** @param {number} id */
  table(id) {
    return this.connection.replica.table(id);
  }

  /** @param {number} id @param {string} key @param {string} value */
  set(id, key, value) {
    this.#remember(id, key, this.table(id).values.get(key));
    this.table(id).set(key, value);
  }

  /** @param {number} id @param {Span} span */
  remove(id, span) {
    const removed = this.table(id).remove(span);
    for (const [key, value] of removed) this.#remember(id, key, value);
    return removed;
  }

  /** @param {number} id @param {string} key @param {string | undefined} value */
  #remember(id, key, value) {
    const earlier = this.#changed.get(id) ?? new Map();
    this.#changed.set(id, earlier);
    if (!earlier.has(key)) earlier.set(key, value);
  }

  /** @param {DOMException | null} error */
  start(error) {
    if (error) this.abort(error);
    else engine.queueTask(() => this.#step());
  }

  /** Fires an event, during which the transaction is active. @param {() => boolean} fire says whether a listener threw */
  dispatch(fire) {
    this.#isDispatching = true;
    const threw = fire();
    this.#isDispatching = false;
    if (threw && this.state === "open") this.abort(abortError("An event handler threw an exception."));
    if (this.state === "open" && this.#next === this.#queue.length) this.state = "committing";
  }

  #step() {
    if (this.state === "finished") return;
    if (this.#next === this.#queue.length) return this.#commit();
    engine.queueTask(() => this.#step());
    const { request, operation } = this.#queue[this.#next];
    delete this.#queue[this.#next++];
    /** @type {unknown} */
    let result;
    try {
      result = operation();
    } catch (error) {
      return this.#fail(request, /** @type {DOMException} */ (error));
    }
    if (request) this.dispatch(() => request.succeed(result));
  }

  /** @param {PendingRequest | null} request @param {DOMException} error */
  #fail(request, error) {
    if (!request || this.state === "committing") {
      if (request) engine.queueTask(() => request.fail(error));
      return this.abort(error);
    }
    this.dispatch(() => {
      const { threw, isHandled } = request.fail(error);
      if (!threw && !isHandled) this.abort(error);
      return threw;
    });
  }

  #commit() {
    this.state = "committing";
    const { replica, schema } = this.connection;
    /** @param {DOMException | null} error */
    const done = (error) => (error ? this.abort(error) : this.#end(new Event("complete")));
    if (this.#changed.size === 0 && this.scope) return done(null);
    try {
      replica.write(JSON.stringify(schema), this.#changed, done);
    } catch (error) {
      done(/** @type {DOMException} */ (error));
    }
  }

  /** https://w3c.github.io/IndexedDB/#abort-a-transaction @param {DOMException | null} error */
  abort(error) {
    if (this.state === "finished") return;
    [this.state, this.error] = ["finished", error];
    this.connection.replica.revert(this.#changed);
    for (const undo of this.schemaUndo.reverse()) undo();
    for (const { request } of this.#queue.slice(this.#next)) if (request) engine.queueTask(() => request.fail(abortError()));
    engine.queueTask(() => this.#end(new Event("abort", { bubbles: true })));
  }

  /** @param {Event} event */
  #end(event) {
    this.state = "finished";
    this.#queue = [];
    this.#changed.clear();
    this.connection.replica.finish(this);
    this.connection.forget(this);
    engine.fire(this.object, event);
    this.onEnd?.(event.type === "complete");
  }
}

export class IDBTransaction extends EventTarget {
  constructor() {
    super();
    illegalConstructor();
  }

  get objectStoreNames() {
    return sortedNames(transactions.of(this).stores);
  }
  get mode() {
    return transactions.of(this).mode;
  }
  get durability() {
    return transactions.of(this).durability;
  }
  get db() {
    return transactions.of(this).connection.object;
  }
  get error() {
    return transactions.of(this).error;
  }

  /** @param {string} name */
  objectStore(name) {
    const transaction = transactions.of(this);
    requireArguments(arguments, 1);
    const wanted = `${name}`;
    transaction.checkUnfinished();
    const store = transaction.stores.find((each) => each.name === wanted);
    if (!store) throwDom("NotFoundError", `The transaction has no object store "${wanted}".`);
    return storeHandle(transaction, store);
  }

  commit() {
    const transaction = transactions.of(this);
    try {
      transaction.checkActive();
    } catch {
      throwDom("InvalidStateError", "The transaction is not active.");
    }
    transaction.state = "committing";
  }

  abort() {
    const transaction = transactions.of(this);
    if (transaction.state !== "open") throwDom("InvalidStateError", "The transaction is committing or has finished.");
    transaction.abort(null);
  }
}
