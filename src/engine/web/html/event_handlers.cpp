#include "engine/web/html/event_handlers.h"

#include "base/strings.h"
#include "engine/js/from_js.h"
#include "engine/js/script_scope.h"
#include "engine/web/csp/enforcement.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/event_listeners.h"
#include "engine/web/html/before_unload_event.h"
#include "engine/web/html/error_event.h"
#include "engine/web/html/forms/form_owner.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/sandbox.h"

namespace skiff::web {

namespace {

constexpr std::string_view element_events =
    "abort animationcancel animationend animationiteration animationstart auxclick beforeinput beforematch "
    "beforetoggle blur cancel canplay canplaythrough change click close command contextlost contextmenu "
    "contextrestored copy cuechange cut dblclick drag dragend dragenter dragleave dragover dragstart drop "
    "durationchange emptied ended error focus focusin focusout formdata gotpointercapture input invalid "
    "keydown "
    "keypress keyup load loadeddata loadedmetadata loadstart lostpointercapture mousedown mouseenter "
    "mouseleave "
    "mousemove mouseout mouseover mouseup paste pause play playing pointercancel pointerdown pointerenter "
    "pointerleave pointermove pointerout pointerover pointerup progress ratechange reset resize scroll "
    "scrollend "
    "securitypolicyviolation seeked seeking select selectionchange selectstart slotchange stalled submit "
    "suspend "
    "timeupdate toggle transitioncancel transitionend transitionrun transitionstart volumechange waiting "
    "webkitanimationend webkitanimationiteration webkitanimationstart webkittransitionend wheel";

// On <body> and <frameset>, these handlers are the window's.
constexpr std::string_view window_events =
    "afterprint beforeprint beforeunload blur error focus hashchange languagechange load message "
    "messageerror "
    "offline online pagehide pagereveal pageshow pageswap popstate rejectionhandled resize scroll storage "
    "unhandledrejection unload";

class EventHandler final : public EventListener {
 public:
  EventHandler(Atom type, int world) : EventListener(type, nullptr), world_(world) { is_handler = true; }

  int world() const { return world_; }

  void set_callback(js::Callback* value) {
    callback = value;
    source_.reset();
  }

  void set_source(std::string source, Element& element) {
    callback = nullptr;
    source_ = std::move(source);
    element_ = &element;
  }

  js::Callback* current_value(EventTarget& target) {
    if (source_ && is_scripting_enabled(element_->document()))
      compile(target, *std::exchange(source_, std::nullopt));
    return callback;
  }

  js::Callback* prepare(EventTarget& target) override { return current_value(target); }

  // https://html.spec.whatwg.org/#the-event-handler-processing-algorithm
  void invoke(js::Callback& prepared, Event& event) override {
    const js::RealmScope scope(prepared.realm());
    if (!prepared.object()->IsCallable()) return;
    EventTarget* target = event.current_target();
    const auto* error = js::downcast<ErrorEvent>(&event);
    if (error && type == "error"_atom && is_global(*target)) {
      std::array arguments{js::to_js(error->message()), js::to_js(error->filename()),
                           js::to_js(error->lineno()), js::to_js(error->colno()), error->error()};
      const js::Local result = prepared.invoke_and_report(js::to_js(target), arguments);
      if (!result.IsEmpty() && result->IsTrue()) event.prevent_default();
      return;
    }
    std::array arguments{js::to_js(event)};
    const js::Local result = prepared.invoke_and_report(js::to_js(target), arguments);
    if (result.IsEmpty()) return;
    if (type == "beforeunload"_atom)
      take_unload_message(js::downcast<BeforeUnloadEvent>(&event), result);
    else if (result->IsFalse())
      event.prevent_default();
  }

  void Trace(js::Visitor* visitor) const override {
    js::trace(visitor, element_);
    EventListener::Trace(visitor);
  }

 private:
  static void take_unload_message(BeforeUnloadEvent* event, js::Local result) {
    if (result->IsNullOrUndefined()) return;
    const v8::TryCatch caught(js::isolate());
    Result<std::string> message = js::to_string(result);
    if (!message) return js::report_exception(caught);
    if (!event) return;
    event->prevent_default();
    if (event->message().empty()) event->set_message(std::move(*message));
  }

  static bool is_global(const EventTarget& target) {
    return target.home_realm() && &target.home_realm()->global() == &target;
  }

  // https://html.spec.whatwg.org/#getting-the-current-value-of-the-event-handler
  void compile(EventTarget& target, const std::string& text) {
    if (!csp::allows_inline(*element_, "script-src-attr", text)) return;
    Document& document = element_->document();
    const js::RealmScope scope(document.global_scope().main_realm());
    v8::LocalVector<v8::String> parameters(js::isolate());
    parameters.push_back(js::to_js_name(element_->ns() == ns::svg() ? "evt" : "event"));
    v8::LocalVector<v8::Object> scopes(js::isolate());
    if (&target == element_) {
      scopes.push_back(document.wrapper());
      if (Element* form = form_owner(*element_)) scopes.push_back(form->wrapper());
      scopes.push_back(element_->wrapper());
    } else if (type == "error"_atom) {
      for (const char* name : {"source", "lineno", "colno", "error"})
        parameters.push_back(js::to_js_name(name));
    }

    const v8::TryCatch caught(js::isolate());
    v8::ScriptCompiler::Source source(js::to_js_string(text),
                                      v8::ScriptOrigin(js::to_js_string(document.url().href()), 0, 0, true));
    v8::Local<v8::Function> function;
    if (!v8::ScriptCompiler::CompileFunction(js::current_context(), &source, parameters.size(),
                                             parameters.data(), scopes.size(), scopes.data())
             .ToLocal(&function)) {
      js::report_exception(caught);
      return;
    }
    function->SetName(js::to_js_name(concat("on", type)));
    callback = js::make<js::Callback>(function);
  }

  int world_;
  std::optional<std::string> source_;
  js::Member<Element> element_;
};

// Handlers have lower-case names, and these events do not.
Atom event_type_of(Atom name) {
  if (!name.view().starts_with("webkit")) return name;
  for (const char* type :
       {"webkitAnimationEnd", "webkitAnimationIteration", "webkitAnimationStart", "webkitTransitionEnd"})
    if (equals_ignoring_case(name, type)) return Atom(type);
  return name;
}

bool belongs_to_window(const Node* node, std::string_view type) {
  return node && (node->is_html("body"_atom) || node->is_html("frameset"_atom)) &&
         has_token(window_events, type);
}

// https://html.spec.whatwg.org/#determining-the-target-of-an-event-handler
EventTarget* holder_of(EventTarget& target, Atom type) {
  if (!belongs_to_window(target.as_node(), type)) return &target;
  const Document& document = target.as_node()->document();
  return document.window() ? &document.global_scope() : nullptr;
}

EventHandler* find_handler(const EventTarget* holder, Atom type, int world) {
  if (!holder || !holder->listeners()) return nullptr;
  for (const auto& listener : holder->listeners()->all()) {
    if (!listener->is_handler || listener->type != type) continue;
    if (auto* handler = static_cast<EventHandler*>(listener.Get()); handler->world() == world) return handler;
  }
  return nullptr;
}

EventHandler& ensure_handler(EventTarget& holder, Atom type, int world) {
  if (EventHandler* existing = find_handler(&holder, type, world)) return *existing;
  auto* handler = js::make<EventHandler>(type, world);
  holder.ensure_listeners().add(*handler);
  holder.listener_added(type);
  return *handler;
}

void remove_handler(const EventTarget* holder, Atom type, int world) {
  if (EventHandler* handler = find_handler(holder, type, world)) holder->listeners()->remove(*handler);
}

}  // namespace

js::Local event_handler(EventTarget& target, Atom type) {
  type = event_type_of(type);
  EventTarget* holder = holder_of(target, type);
  EventHandler* handler = find_handler(holder, type, js::Realm::current().world());
  return js::to_js(handler ? handler->current_value(*holder) : nullptr);
}

void set_event_handler(EventTarget& target, Atom type, js::Local value) {
  type = event_type_of(type);
  EventTarget* holder = holder_of(target, type);
  const int world = js::Realm::current().world();
  if (holder && value->IsObject())
    ensure_handler(*holder, type, world).set_callback(js::make<js::Callback>(value.As<v8::Object>()));
  else
    remove_handler(holder, type, world);
}

void update_event_handler_attribute(Element& element, Atom name, const std::string* source) {
  if (!element.is_html_element() && element.ns() != ns::svg() && element.ns() != ns::mathml()) return;
  const std::string_view event = name.view().substr(2);
  if (!has_token(element_events, event) && !belongs_to_window(&element, event)) return;
  const Atom type = event_type_of(Atom(event));
  EventTarget* holder = holder_of(element, type);
  if (holder && source)
    ensure_handler(*holder, type, 0).set_source(*source, element);
  else
    remove_handler(holder, type, 0);
}

}  // namespace skiff::web
