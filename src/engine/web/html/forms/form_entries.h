#pragma once

#include "engine/web/dom/element.h"

namespace skiff::web {

// https://html.spec.whatwg.org/#form-entry
struct FormEntry {
  std::string name;
  std::string value;
  bool is_file = false;
  // The File; null for a file input with none chosen. The control keeps it alive.
  js::Wrappable* file = nullptr;
};

using FormEntries = std::vector<FormEntry>;

// It runs no script, and so fires no formdata event.
// https://html.spec.whatwg.org/#constructing-the-form-data-set
FormEntries collect_form_entries(const Element& form, const Element* submitter,
                                 std::string_view encoding = "UTF-8");

}  // namespace skiff::web
