// V8's public API lists scripts, but cannot stop them.
#include "base/strings.h"
#include "base/unicode.h"
#include "engine/devtools/async_stacks.h"
#include "engine/devtools/execution_contexts.h"
#include "engine/devtools/session.h"
#include "engine/devtools/text_search.h"
#include "engine/js/from_js.h"
#include "engine/page/page.h"
#include "engine/web/crypto/digest.h"
#include "engine/web/html/window.h"

namespace skiff::devtools {
namespace {

constexpr size_t max_kept_bytes = 100U << 20U;

std::unexpected<Error> cannot_pause() { return fail("This engine cannot pause scripts or set breakpoints"); }

std::string hash_of(std::string_view source) {
  const std::string digest = web::compute_digest("SHA-256", source).value_or("");
  std::string text;
  for (const unsigned char byte : digest)
    text += {"0123456789abcdef"[byte >> 4U], "0123456789abcdef"[byte & 0xFU]};
  return text;
}

// The value of the last comment such as `//# sourceURL=…`.
std::string_view magic_comment(std::string_view source, std::string_view name) {
  const std::string opening = concat("//# ", name, '=');
  const size_t at = source.rfind(opening);
  if (at == std::string_view::npos) return {};
  const std::string_view rest = source.substr(at + opening.size());
  const std::string_view value = trim(rest.substr(0, rest.find('\n')));
  return value.find_first_of(" \t\"'`") == std::string_view::npos ? value : std::string_view();
}

Json describe_script(const KnownScript& script, std::string_view source, const ExecutionContext& context) {
  const std::string_view source_url = magic_comment(source, "sourceURL");
  const auto line_breaks = std::ranges::count(source, '\n');
  const size_t last_line = utf16_length(source.substr(source.rfind('\n') + 1));
  Json json{{"scriptId", std::to_string(script.id)},
            {"url", source_url.empty() ? script.name : source_url},
            {"startLine", script.line},
            {"startColumn", script.column},
            {"endLine", script.line + line_breaks},
            {"endColumn", last_line + (line_breaks == 0 ? script.column : 0)},
            {"executionContextId", context.id},
            {"executionContextAuxData", context.describe().take("auxData")},
            {"hash", hash_of(source)},
            {"buildId", ""},
            {"sourceMapURL", magic_comment(source, "sourceMappingURL")},
            {"hasSourceURL", !source_url.empty()},
            {"isModule", script.is_module},
            {"length", utf16_length(source)},
            {"scriptLanguage", "JavaScript"},
            {"embedderName", script.name}};
  return script.has_failed ? json : json.set("isLiveEdit", false);
}

class DebuggerDomain final : public Domain {
 public:
  using Domain::Domain;

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    if (is_one_of(method, {"resume", "stepInto", "stepOver", "stepOut", "continueToLocation",
                           "evaluateOnCallFrame", "setVariableValue", "restartFrame"}))
      return fail("Can only perform operation while paused.");
    if (is_one_of(method, {"pause", "setBreakpoint", "setBreakpointByUrl", "setBreakpointOnFunctionCall",
                           "setInstrumentationBreakpoint", "getPossibleBreakpoints"}))
      return cannot_pause();
    // There is never a pause to skip, or a breakpoint to remove or to switch off.
    if (method == "setSkipAllPauses") return Outcome();
    if (is_one_of(method, {"removeBreakpoint", "setBreakpointsActive"})) return require_enabled();
    return dispatch(method, command,
                    {{"enable", &DebuggerDomain::enable},
                     {"disable", &DebuggerDomain::disable},
                     {"getScriptSource", &DebuggerDomain::get_source},
                     {"searchInContent", &DebuggerDomain::search},
                     {"setAsyncCallStackDepth", &DebuggerDomain::set_async_depth},
                     {"setPauseOnExceptions", &DebuggerDomain::set_pause_on_exceptions}});
  }

 private:
  Outcome require_enabled() const { return is_enabled_ ? Outcome() : fail("Debugger agent is not enabled"); }

  Outcome enable(const Command&) {
    if (id_.empty()) id_ = page::make_token();
    if (!std::exchange(is_enabled_, true))
      for (const auto& [id, script] : session_.contexts.scripts().all()) announce(script);
    return Json{{"debuggerId", id_}};
  }

  Outcome disable(const Command&) {
    is_enabled_ = false;
    sources_.clear();
    kept_bytes_ = 0;
    async_stacks_.reset();
    return {};
  }

  Result<std::string_view> source_for(const Command& command) const {
    TRY(require_enabled());
    const std::string id = TRY(command.string("scriptId"));
    const auto found = sources_.find(parse_integer(id).value_or(0));
    if (found == sources_.end()) return fail("No script for id: " + id);
    return found->second;
  }

  Outcome get_source(const Command& command) { return Json{{"scriptSource", TRY(source_for(command))}}; }

  Outcome search(const Command& command) {
    const js::RealmScope scope(page().main_frame().window().main_realm());
    return search_lines(TRY(source_for(command)), command.params);
  }

  Outcome set_async_depth(const Command& command) {
    async_stacks_.reset();
    if (const int64_t depth = TRY(command.integer("maxDepth")); depth > 0) async_stacks_.emplace(depth);
    return {};
  }

  Outcome set_pause_on_exceptions(const Command& command) {
    TRY(require_enabled());
    const std::string state = TRY(command.string("state"));
    if (is_one_of(state, {"caught", "uncaught", "all"})) return cannot_pause();
    return state == "none" ? Outcome() : fail("Unknown pause on exceptions mode: " + state);
  }

  void announce(const KnownScript& script) {
    const ExecutionContext* context = session_.contexts.find(script.context_id);
    if (!context || script.source.IsEmpty()) return;
    std::string source = js::to_text(script.source.Get(js::isolate()));
    emit(script.has_failed ? "Debugger.scriptFailedToParse" : "Debugger.scriptParsed",
         describe_script(script, source, *context));
    if (sources_.contains(script.id)) return;
    for (kept_bytes_ += source.size(); kept_bytes_ > max_kept_bytes && !sources_.empty();)
      kept_bytes_ -= sources_.extract(sources_.begin()).mapped().size();
    sources_.emplace(script.id, std::move(source));
  }

  void did_compile(page::Frame&, const web::CompiledScript& script) override {
    const ExecutionContext* context = is_enabled_ ? session_.contexts.find(js::Realm::current()) : nullptr;
    if (context) announce(KnownScript::from(script, context->id));
  }

  std::string id_;
  // The oldest go first.
  std::map<int64_t, std::string> sources_;
  size_t kept_bytes_ = 0;
  std::optional<AsyncStacks> async_stacks_;
};

}  // namespace

std::unique_ptr<Domain> make_debugger_domain(Session& session) {
  return std::make_unique<DebuggerDomain>(session);
}

}  // namespace skiff::devtools
