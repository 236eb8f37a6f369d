// Stands in for WPT's testdriver-vendor.js. Requests for input then fail at once, instead of waiting for a person.
/** @type {any} */ (globalThis).test_driver_internal.in_automation = true;
