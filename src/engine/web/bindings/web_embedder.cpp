#include "engine/web/bindings/web_embedder.h"

#include "base/strings.h"
#include "engine/web/bindings/exposed.h"
#include "engine/web/csp/enforcement.h"
#include "engine/web/dom/dom_exception.h"
#include "engine/web/html/location.h"
#include "engine/web/html/scripting/error_reporting.h"
#include "engine/web/html/scripting/module_map.h"
#include "engine/web/html/scripting/promise_rejections.h"
#include "engine/web/html/window.h"
#include "engine/web/storage/quota_exceeded_error.h"

namespace skiff::web {
namespace {

class WebEmbedder final : public js::Embedder {
  std::span<const js::InterfaceSpec* const> interfaces() const override { return exposed_interfaces(); }
  std::span<const js::ScriptSpec* const> scripts() const override { return exposed_scripts(); }

  bool is_common(const js::InterfaceSpec& interface) const override {
    return is_one_of(interface.name, {"Window", "Document", "HTMLElement", "Text", "Event", "NodeList"});
  }

  void configure(v8::Isolate& isolate) const override {
    install_module_hooks(isolate);
    csp::install_code_generation_checks(isolate);
    isolate.SetPromiseRejectCallback(track_promise_rejection);
  }

  js::Realm& realm_for(js::Wrappable& global, int world) const override {
    return static_cast<GlobalScope&>(global).realm_in(world);
  }

  js::Local make_dom_exception(std::string_view name, const std::string& message) const override {
    DOMException* made = name == DomError::QuotaExceeded.name
                             ? js::make<QuotaExceededError>(message)
                             : js::make<DOMException>(message, std::string(name));
    const v8::Local<v8::Object> exception = made->wrapper();
    v8::Exception::CaptureStackTrace(js::current_context(), exception).IsJust();
    return exception;
  }

  void report_exception(js::Local exception, v8::Local<v8::Message> message) const override {
    report_uncaught(exception, message);
  }

  bool may_access(js::Realm& accessor, js::Wrappable& target) const override {
    const auto* location = js::downcast<Location>(&target);
    const GlobalScope& owner = location ? location->window() : static_cast<GlobalScope&>(target);
    return static_cast<GlobalScope&>(accessor.global()).origin().is_same_origin(owner.origin());
  }

  js::Local cross_origin_named_item(js::Wrappable& target, const std::string& name) const override {
    const auto* window = js::downcast<Window>(&target);
    Window* child = window ? window->child_named(name) : nullptr;
    return child ? child->wrapper() : js::Local();
  }
};

}  // namespace

const js::Embedder& web_embedder() {
  static const WebEmbedder embedder;
  return embedder;
}

}  // namespace skiff::web
