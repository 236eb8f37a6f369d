// https://w3c.github.io/IndexedDB/#cursor-interface
import { engine, illegalConstructor, requireArguments, throwDom } from "../storage/services.js";
import { Brand } from "../streams/idl.js";
import { evaluateKeyPath } from "./key_paths.js";
import { spanOf } from "./key_range.js";
import { AFTER, decodeKey, encodeKey, toKey } from "./keys.js";
import { checkExists, toUnsigned } from "./queries.js";
import { deleteRecords, entriesIn, spanPast, storeRecord, valueAt } from "./records.js";
import { PendingRequest } from "./request.js";

/** @import { Span } from "../storage/table.js" */
/** @import { Entry, Source } from "./records.js" */
/** @typedef {{handle: object, source: Source, hasValue: boolean, span: Span, direction: string}} CursorOptions */

/** @type {Brand<Cursor>} */
const cursors = new Brand(() => IDBCursor);

class Cursor {
  /** Where it rests; undefined while it moves and past the end. @type {Entry | undefined} */
  entry;
  /** What script sees. @type {{key?: unknown, primaryKey?: unknown, value?: unknown}} */
  shown = {};

  /** @param {CursorOptions} options */
  constructor({ handle, source, hasValue, span, direction }) {
    this.handle = handle;
    this.source = source;
    this.hasValue = hasValue;
    this.span = span;
    this.direction = direction;
    this.request = new PendingRequest(handle, source.transaction);
    this.object = Object.create((hasValue ? IDBCursorWithValue : IDBCursor).prototype);
    cursors.bind(this.object, this);
  }

  get isReversed() {
    return this.direction.startsWith("prev");
  }

  restingEntry() {
    checkExists(this.source);
    return this.entry ?? throwDom("InvalidStateError", "The cursor is moving, or has passed its end.");
  }

  writableEntry() {
    this.source.transaction.checkWritable();
    const entry = this.restingEntry();
    return this.hasValue ? entry : throwDom("InvalidStateError", "The cursor is a key cursor.");
  }

  /** Goes to the first entry that begins with `prefix`, or past it. @param {string} prefix @param {string} current */
  skipTo(prefix, current) {
    if (this.isReversed ? prefix >= current : prefix <= current)
      throwDom("DataError", "The key is not past the cursor's position.");
    const { from, to } = this.span;
    this.span = this.isReversed ? { from, to: prefix + AFTER } : { from: prefix, to };
    this.move(1);
  }

  /** https://w3c.github.io/IndexedDB/#iterate-a-cursor @param {number} count */
  move(count) {
    this.entry = undefined;
    this.request.isDone = false;
    this.source.transaction.enqueue(this.request, () => {
      const entry = [...entriesIn(this.source, this.span, this.direction, count)].at(count - 1);
      this.entry = entry;
      this.shown = {};
      if (!entry) return null;
      this.span = spanPast(this.span, entry, this.direction);
      const value = this.hasValue ? valueAt(this.source, entry) : undefined;
      this.shown = { key: decodeKey(entry.key), primaryKey: decodeKey(entry.primaryKey), value };
      return this.object;
    });
  }
}

/** @param {CursorOptions} options */
export function startCursor(options) {
  const cursor = new Cursor(options);
  cursor.move(1);
  return cursor.request.object;
}

export class IDBCursor {
  constructor() {
    illegalConstructor();
  }

  get source() {
    return cursors.of(this).handle;
  }
  get direction() {
    return cursors.of(this).direction;
  }
  get key() {
    return cursors.of(this).shown.key;
  }
  get primaryKey() {
    return cursors.of(this).shown.primaryKey;
  }
  get request() {
    return cursors.of(this).request.object;
  }

  /** @param {number} count */
  advance(count) {
    const cursor = cursors.of(this);
    const steps = toUnsigned(count);
    if (steps === 0) throw new TypeError("The count must be above 0.");
    cursor.source.transaction.checkActive();
    cursor.restingEntry();
    cursor.move(steps);
  }

  continue(key = undefined) {
    const cursor = cursors.of(this);
    cursor.source.transaction.checkActive();
    const entry = cursor.restingEntry();
    if (key === undefined) cursor.move(1);
    else cursor.skipTo(toKey(key), entry.key);
  }

  /** @param {unknown} key @param {unknown} primaryKey */
  continuePrimaryKey(key, primaryKey) {
    const cursor = cursors.of(this);
    requireArguments(arguments, 2);
    cursor.source.transaction.checkActive();
    checkExists(cursor.source);
    if (!cursor.source.index || cursor.direction.endsWith("unique"))
      throwDom("InvalidAccessError", "The cursor must go through an index, with its duplicates.");
    const { position } = cursor.restingEntry();
    cursor.skipTo(toKey(key) + toKey(primaryKey), position);
  }

  /** @param {unknown} value */
  update(value) {
    const cursor = cursors.of(this);
    requireArguments(arguments, 1);
    const key = cursor.writableEntry().primaryKey;
    const { transaction } = cursor.source;
    const store = { ...cursor.source.store };
    const bytes = transaction.serialize(value);
    transaction.checkActive();
    const clone = engine.deserialize(bytes);
    if (store.keyPath !== null && encodeKey(evaluateKeyPath(clone, store.keyPath)) !== key)
      throwDom("DataError", "The value's key is not the cursor's.");
    return transaction.request(this, () => storeRecord(transaction, store, { key, bytes, clone, overwrites: true }));
  }

  delete() {
    const cursor = cursors.of(this);
    const span = spanOf(cursor.writableEntry().primaryKey);
    const { transaction } = cursor.source;
    const store = { ...cursor.source.store };
    return transaction.request(this, () => deleteRecords(transaction, store, span));
  }
}

export class IDBCursorWithValue extends IDBCursor {
  get value() {
    return cursors.of(this).shown.value;
  }
}
