#include "engine/process/warm_up.h"

#include "base/strings.h"
#include "engine/js/from_js.h"
#include "engine/js/locale.h"
#include "engine/js/templates.h"
#include "engine/js/vm.h"
#include "engine/page/page.h"
#include "engine/web/css/style/user_agent_sheet.h"
#include "engine/web/html/settings.h"
#include "engine/web/html/window.h"

namespace skiff::process {
namespace {

constexpr std::string_view usual_interfaces =
    "HTMLDocument DocumentFragment ShadowRoot Comment HTMLCollection DOMTokenList CSSStyleDeclaration "
    "DOMRect "
    "MutationObserver MutationRecord Location History Navigator Performance Storage URL URLSearchParams "
    "XMLHttpRequest Request Response Headers CustomEvent MouseEvent HTMLHtmlElement HTMLHeadElement "
    "HTMLBodyElement HTMLDivElement HTMLSpanElement HTMLParagraphElement HTMLHeadingElement "
    "HTMLAnchorElement "
    "HTMLImageElement HTMLScriptElement HTMLStyleElement HTMLLinkElement HTMLUListElement HTMLLIElement "
    "HTMLTableElement HTMLTableRowElement HTMLTableCellElement HTMLFormElement HTMLInputElement "
    "HTMLButtonElement";

// Runs the parser, the interpreter and the commonest built-ins, whose first use binds symbols and fills
// tables.
constexpr std::string_view exercise = R"((() => {
  class Base { #count = 0; static of = (...all) => all; get count() { return this.#count++; } }
  class Derived extends Base { constructor({ name = "a", ...rest } = {}) { super(); Object.assign(this, { name }, rest); } }
  function* each(list) { for (const [key, value] of Object.entries(list)) yield `${key}:${value?.toFixed?.(1)}`; }
  const later = async () => { try { await new Promise((resolve) => resolve(new Map([[1, new Set()]]))); } finally {} };
  later();
  new Function("value", "return value")(Object.defineProperty({}, "size", { get: () => 1, enumerable: true }));
  return JSON.parse(JSON.stringify([...each(new Derived({ size: 1.5 }))].map((text) => text.replace(/\s+/g, " "))));
})())";

// A prototype becomes fast when script first reads through it.
constexpr std::string_view read_through_prototypes = R"((names) => {
  for (const name of `Array String Number Function Promise Map Set WeakMap RegExp Error Date ${names}`.split(" "))
    Object.create(globalThis[name].prototype).absent;
})";

js::Local evaluate(std::string_view source) {
  const v8::Local<v8::Context> context = js::current_context();
  return v8::Script::Compile(context, js::to_js_string(source))
      .ToLocalChecked()
      ->Run(context)
      .ToLocalChecked();
}

void warm(v8::Local<v8::Context> context) {
  const v8::Context::Scope scope(context);
  std::vector<std::string> names;
  for (const js::InterfaceSpec* interface : js::embedder().interfaces()) {
    if (!has_token(usual_interfaces, interface->name)) continue;
    names.emplace_back(interface->name);
    js::build_interface_object(*interface, context);
    js::interface_template(*interface)->InstanceTemplate()->NewInstance(context).ToLocalChecked();
  }
  js::Local list = js::to_js_string(join(names, " "));
  evaluate(read_through_prototypes).As<v8::Function>()->Call(context, list, 1, &list).ToLocalChecked();
  evaluate(exercise);
  js::isolate()->PerformMicrotaskCheckpoint();
}

}  // namespace

void warm_up() {
  const v8::HandleScope handles(js::isolate());
  js::set_locale(web::settings.locale);
  web::css::user_agent_rules(/*is_quirks=*/false);
  warm(page::Page::open_pages().front()->main_frame().window().main_realm().context());
  // For a driver's isolated world, or a first frame.
  warm(js::Vm::current().add_spare_context(web::Window::interface_spec));
}

}  // namespace skiff::process
