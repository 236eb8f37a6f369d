#pragma once

#include "engine/js/promise.h"
#include "engine/web/dom/document.h"

namespace skiff::web {

// Tells when the document's fonts have loaded. There is no FontFace, so it lists none.
// https://drafts.csswg.org/css-font-loading/#FontFaceSet-interface
class FontFaceSet final : public EventTarget {
  SKIFF_INTERFACE(FontFaceSet);

 public:
  explicit FontFaceSet(Document& document) : document_(&document) {}

  std::string_view status() const;
  js::Promise* ready();

  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<Document> document_;
  js::Member<js::Promise> ready_;
};

inline FontFaceSet& fonts(Document& document) { return document.supplement<FontFaceSet>(); }

}  // namespace skiff::web
