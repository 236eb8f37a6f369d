#include "engine/web/html/sandbox.h"

#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/device.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {
namespace {

struct ActiveSandbox final : js::Cell {
  Sandbox sandbox;
};

}  // namespace

Sandbox Sandbox::for_frame(const Element* container, const csp::Policies& policies) {
  Sandbox sandbox = container ? of(container->document()) : of_tab();
  if (const std::string* keywords = container ? container->attribute("sandbox"_atom) : nullptr)
    sandbox.layers_.push_back(to_ascii_lower(*keywords));
  for (const csp::Policy& policy : policies)
    if (const csp::SourceList* keywords = policy.is_report_only ? nullptr : policy.list_for("sandbox"))
      sandbox.layers_.push_back(to_ascii_lower(join(keywords->sources(), " ")));
  return sandbox;
}

Sandbox& Sandbox::of(const Document& document) {
  return document.global_scope().supplement<ActiveSandbox>().sandbox;
}

Sandbox& Sandbox::of_tab() {
  static auto& sandbox = *new Sandbox;
  return sandbox;
}

bool Sandbox::allows(std::string_view keyword) const {
  return std::ranges::all_of(layers_,
                             [keyword](const std::string& layer) { return has_token(layer, keyword); });
}

bool sandbox_permits(const Document& document, std::string_view keyword) {
  if (Sandbox::of(document).allows(keyword)) return true;
  document.global_scope().log_error(concat("Blocked: the frame is sandboxed without '", keyword, "'."));
  return false;
}

bool is_scripting_enabled(const Document& document) {
  return document.window() && Sandbox::of(document).allows("allow-scripts") &&
         device_of(document).runs_scripts;
}

}  // namespace skiff::web
