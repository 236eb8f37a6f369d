#include "engine/web/html/scripting/error_reporting.h"

#include "base/strings.h"
#include "engine/js/from_js.h"
#include "engine/web/console/console_message.h"
#include "engine/web/dom/dom_exception.h"
#include "engine/web/html/error_event.h"
#include "engine/web/html/global_scope.h"
#include "idl/error_event_init.h"

namespace skiff::web {
namespace {

thread_local uint32_t reported = 0;

struct ErrorReporting final : js::Cell {
  bool is_under_way = false;
};

// V8 words an uncaught DOMException as "#<DOMException>".
std::string describe(js::Local exception, v8::Local<v8::Message> message) {
  if (const auto* dom = js::unwrap_as<DOMException>(exception))
    return concat(dom->name(), ": ", dom->message());
  constexpr std::string_view prefix = "Uncaught ";
  const std::string text = js::to_text(message->Get());
  return text.starts_with(prefix) ? text.substr(prefix.size()) : text;
}

ConsoleMessage to_console_message(std::string_view prefix, const js::Local& exception,
                                  v8::Local<v8::Message> message) {
  const js::Local name = message->GetScriptResourceName();
  return {.source = ConsoleMessage::Source::Exception,
          .type = "error",
          .text = concat(prefix, describe(exception, message)),
          .values = {&exception, 1},
          .url = !name.IsEmpty() && name->IsString() ? js::to_text(name.As<v8::String>()) : "",
          .line = message->GetLineNumber(js::current_context()).FromMaybe(0),
          .column = message->GetStartColumn() + 1,
          .thrown_at = message};
}

bool fire_error(GlobalScope& global, const ConsoleMessage& details, bool is_muted) {
  ErrorEventInit init;
  init.cancelable = true;
  init.message = is_muted ? "Script error." : details.text;
  init.error = is_muted ? js::to_js(nullptr) : details.values.front();
  if (!is_muted) {
    init.filename = details.url;
    init.lineno = details.line;
    init.colno = details.column;
  }
  return fire_event(global, *ErrorEvent::create("error", init));
}

}  // namespace

uint32_t uncaught_count() { return reported; }

void report_uncaught(js::Local exception, v8::Local<v8::Message> message) {
  ++reported;
  GlobalScope& global = GlobalScope::current();
  const ConsoleMessage details = to_console_message("Uncaught ", exception, message);
  bool& is_under_way = global.supplement<ErrorReporting>().is_under_way;
  bool is_unhandled = true;
  // An error in an error listener, or in an isolated world, is only logged.
  if (!is_under_way && js::Realm::current().world() == 0) {
    is_under_way = true;
    is_unhandled = fire_error(global, details, message->IsOpaque());
    is_under_way = false;
  }
  if (is_unhandled) global.add_console_message(details);
}

void log_unhandled_rejection(GlobalScope& global, js::Local reason) {
  global.add_console_message(to_console_message("Uncaught (in promise) ", reason,
                                                v8::Exception::CreateMessage(js::isolate(), reason)));
}

}  // namespace skiff::web
