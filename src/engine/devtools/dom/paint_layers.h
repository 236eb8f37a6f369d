#pragma once

#include <unordered_map>

#include "engine/web/css/style/computed_style.h"
#include "engine/web/dom/document.h"

namespace skiff::devtools {

bool is_stacking_context(const web::Element& element);

// Numbers the groups of boxes that are painted together, from back to front, through frames.
class PaintLayers {
 public:
  explicit PaintLayers(web::Document& top) { number(top); }

  int order_of(const web::Node& node);

 private:
  void number(web::Document& document);

  std::unordered_map<const web::Node*, int> order_;
};

}  // namespace skiff::devtools
