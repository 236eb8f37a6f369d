#include "engine/devtools/text_search.h"

#include "base/strings.h"
#include "engine/js/realm.h"
#include "engine/js/to_js.h"
#include "engine/runtime/watchdog.h"

namespace skiff::devtools {

Json search_lines(std::string_view text, const Json& params) {
  std::string pattern;
  for (const char c : params["query"].string()) {
    if (!params["isRegex"].boolean() && std::string_view(R"(\^$.*+?()[]{}|/)").contains(c)) pattern += '\\';
    pattern += c;
  }
  const runtime::watchdog::ClientScript watched;
  const v8::TryCatch ignored(js::isolate());
  const auto flags = params["caseSensitive"].boolean() ? v8::RegExp::kNone : v8::RegExp::kIgnoreCase;
  Json matches = Json::array();
  if (v8::Local<v8::RegExp> regexp;
      v8::RegExp::New(js::current_context(), js::to_js_string(pattern), flags).ToLocal(&regexp)) {
    int number = 0;
    for (std::string_view line : split(text, '\n')) {
      const v8::HandleScope handles(js::isolate());
      if (line.ends_with('\r')) line.remove_suffix(1);
      v8::Local<v8::Object> match;
      if (!regexp->Exec(js::current_context(), js::to_js_string(line)).ToLocal(&match)) break;
      if (!match->IsNull()) matches.push({{"lineNumber", number}, {"lineContent", line}});
      ++number;
    }
  }
  if (ignored.HasTerminated()) js::isolate()->CancelTerminateExecution();
  return Json().set("result", std::move(matches));
}

}  // namespace skiff::devtools
