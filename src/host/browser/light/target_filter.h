#pragma once

#include "base/json.h"

namespace skiff::browser {

// Which types of target a client wants.
// https://chromedevtools.github.io/devtools-protocol/tot/Target/#type-TargetFilter
class TargetFilter {
 public:
  // Null stands for the default: everything but the browser and tabs.
  explicit TargetFilter(Json entries) : entries_(std::move(entries)) {}

  bool allows(std::string_view type) const {
    if (entries_.is_null()) return type != "browser" && type != "tab";
    for (const Json& entry : entries_.items())
      if (!entry.contains("type") || entry["type"].string() == type) return !entry["exclude"].boolean();
    return false;
  }

 private:
  Json entries_;
};

}  // namespace skiff::browser
