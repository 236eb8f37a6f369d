#pragma once

#include "engine/web/dom/document_fragment.h"

namespace skiff::web {

struct ShadowRootOptions {
  bool is_open = true;
  bool delegates_focus = false;
  bool clonable = false;
  bool serializable = false;
  bool manual_slots = false;
  bool declarative = false;
};

// https://dom.spec.whatwg.org/#interface-shadowroot
class ShadowRoot final : public DocumentFragment {
  SKIFF_INTERFACE(ShadowRoot);

 public:
  ShadowRoot(Element& host, const ShadowRootOptions& options);
  // https://dom.spec.whatwg.org/#concept-attach-a-shadow-root
  static Result<ShadowRoot*> attach(Element& host, const ShadowRootOptions& options);

  const ShadowRootOptions& options() const { return options_; }
  bool is_open() const { return options_.is_open; }
  std::string_view mode() const { return is_open() ? "open" : "closed"; }
  std::string_view slot_assignment() const { return options_.manual_slots ? "manual" : "named"; }
  bool delegates_focus() const { return options_.delegates_focus; }
  bool clonable() const { return options_.clonable; }
  bool serializable() const { return options_.serializable; }
  bool is_available_to_internals() const { return is_available_to_internals_; }

  EventTarget* parent_for_event(const Event& event) override;

 private:
  ShadowRootOptions options_;
  bool is_available_to_internals_;
};

// Null outside a shadow tree.
ShadowRoot* containing_shadow_root(const Node& node);
// The node, or its nearest host that `viewer` may see. https://dom.spec.whatwg.org/#retarget
Node& retarget(Node& node, const Node* viewer);

}  // namespace skiff::web
