#pragma once

#include "host/driver/tab.h"

namespace skiff::driver {

struct Evaluation {
  // JSON for an object or array, else the value as a string.
  std::string text;
  // The value as JSON would hold it.
  Json value;
  // `globalThis.lp` afterwards.
  Json store;
  // False for undefined, NaN, a function and the like, whose `value` is only a description.
  bool is_json_value = true;
};

// Runs a user's script in the page, with `store` as `globalThis.lp` unless it is null. What it throws is an
// error with no kind.
Task<Result<Evaluation>> evaluate(Tab& tab, const std::string& script, const Json& store);

}  // namespace skiff::driver
