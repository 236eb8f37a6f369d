// The reading methods, which object stores and indexes share.
import { illegalConstructor, requireArguments, throwDom } from "../storage/services.js";
import { Brand, isObject, toCount, toEnum } from "../streams/idl.js";
import { startCursor } from "./cursor.js";
import { ranges, toSpan } from "./key_range.js";
import { decodeKey, hasKeyType } from "./keys.js";
import { entriesIn, firstEntry, tableOf, valueAt } from "./records.js";

/** @import { Entry, Source } from "./records.js" */
/** @typedef {(source: Source, entry: Entry) => unknown} Reader */

/** @type {Brand<{entry: Entry, value: unknown}>} */
const foundRecords = new Brand(() => IDBRecord);

export class IDBRecord {
  constructor() {
    illegalConstructor();
  }

  get key() {
    return decodeKey(foundRecords.of(this).entry.key);
  }
  get primaryKey() {
    return decodeKey(foundRecords.of(this).entry.primaryKey);
  }
  get value() {
    return foundRecords.of(this).value;
  }
}

/** @param {Source} source */
export function checkExists({ store, index }) {
  if (store.isDeleted || index?.isDeleted) throwDom("InvalidStateError", "The object store or index has been deleted.");
}

/** @param {Source} source */
export function checkReadable(source) {
  checkExists(source);
  source.transaction.checkActive();
}

/** An [EnforceRange] unsigned long. @param {unknown} value */
export function toUnsigned(value) {
  const count = toCount(value, "The count");
  if (count > 0xffffffff) throw new TypeError("The count is out of range");
  return count;
}

/** @param {unknown} direction */
const toDirection = (direction = "next") => toEnum(direction, ["next", "nextunique", "prev", "prevunique"], "The direction");

/** @type {Reader} */
const primaryKeyAt = (source, entry) => decodeKey(entry.primaryKey);
/** @type {Reader} */
const recordAt = (source, entry) => foundRecords.wrap({ entry, value: valueAt(source, entry) });

/** @param {object} handle @param {Source} source @param {Reader} read @param {unknown} query */
function requestOne(handle, source, read, query) {
  checkReadable(source);
  const span = toSpan(query, true);
  return source.transaction.request(handle, () => {
    const entry = firstEntry(source, span);
    return entry && read(source, entry);
  });
}

/** https://w3c.github.io/IndexedDB/#create-a-request-to-retrieve-multiple-items
 * @param {object} handle @param {Source} source @param {Reader} read @param {any} query or options @param {unknown} [count] */
function requestAll(handle, source, read, query, count = 0) {
  let [limit, direction] = [toUnsigned(count), "next"];
  checkReadable(source);
  if (isObject(query) && !ranges.has(query) && !hasKeyType(query))
    [limit, direction, query] = [toUnsigned(query.count ?? 0), toDirection(query.direction), query.query];
  const span = toSpan(query);
  return source.transaction.request(handle, () =>
    Array.from(entriesIn(source, span, direction, limit || Infinity), (entry) => read(source, entry)),
  );
}

/** @param {object} handle @param {Source} source @param {boolean} hasValue @param {unknown} query @param {unknown} direction */
function requestCursor(handle, source, hasValue, query, direction) {
  const checked = toDirection(direction);
  checkReadable(source);
  return startCursor({ handle, source, hasValue, span: toSpan(query), direction: checked });
}

/** @param {{prototype: object}} type @param {{of(handle: object): Source}} brand */
export function defineQueries(type, brand) {
  Object.assign(type.prototype, {
    /** @param {unknown} query */
    get(query) {
      requireArguments(arguments, 1);
      return requestOne(this, brand.of(this), valueAt, query);
    },
    /** @param {unknown} query */
    getKey(query) {
      requireArguments(arguments, 1);
      return requestOne(this, brand.of(this), primaryKeyAt, query);
    },
    getAll(query = undefined, count = undefined) {
      return requestAll(this, brand.of(this), valueAt, query, count);
    },
    getAllKeys(query = undefined, count = undefined) {
      return requestAll(this, brand.of(this), primaryKeyAt, query, count);
    },
    getAllRecords(options = {}) {
      return requestAll(this, brand.of(this), recordAt, options);
    },
    count(query = undefined) {
      const source = brand.of(this);
      checkReadable(source);
      const span = toSpan(query);
      return source.transaction.request(this, () => tableOf(source).count(span));
    },
    openCursor(query = undefined, direction = undefined) {
      return requestCursor(this, brand.of(this), true, query, direction);
    },
    openKeyCursor(query = undefined, direction = undefined) {
      return requestCursor(this, brand.of(this), false, query, direction);
    },
  });
}
