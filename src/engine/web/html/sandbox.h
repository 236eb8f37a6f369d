#pragma once

#include "engine/web/csp/policy.h"

// What an iframe's `sandbox` and a policy's `sandbox` directive leave a document.
// https://html.spec.whatwg.org/#sandboxing
namespace skiff::web {

class Document;
class Element;

class Sandbox {
 public:
  // For a document that `container`, which is null at the top, is about to show.
  static Sandbox for_frame(const Element* container, const csp::Policies& policies);
  static Sandbox& of(const Document& document);
  // What a sandboxed opener has passed on to this process's tab.
  static Sandbox& of_tab();

  Sandbox() = default;
  explicit Sandbox(std::vector<std::string> layers) : layers_(std::move(layers)) {}
  const std::vector<std::string>& layers() const { return layers_; }

  bool is_active() const { return !layers_.empty(); }
  // `keyword` is one such as "allow-forms".
  bool allows(std::string_view keyword) const;

 private:
  // The keywords of each sandbox around the document. All must agree.
  std::vector<std::string> layers_;
};

// Logs a refusal.
bool sandbox_permits(const Document& document, std::string_view keyword);
bool is_scripting_enabled(const Document& document);

}  // namespace skiff::web
