#include "host/browser/light/script_cache.h"

namespace skiff::browser {
namespace {

// A shorter script compiles as fast as its code loads.
constexpr size_t min_source_bytes = 768;
constexpr size_t max_source_bytes = 512U << 10U;
constexpr size_t max_scripts = 16;
// Compiling costs a process, which a short job would not win back.
constexpr int tabs_before_compiling = 4;

}  // namespace

std::string_view ScriptCache::code_for(std::string_view method, const Json& params,
                                       const std::string& tab_id) {
  const bool is_function = method == "Runtime.callFunctionOn";
  if (!is_function && method != "Runtime.evaluate") return {};
  const std::string& source = params[is_function ? "functionDeclaration" : "expression"].string();
  if (source.size() < min_source_bytes || source.size() > max_source_bytes) return {};

  const auto found = std::ranges::find_if(
      scripts_, [&](const Script& each) { return each.is_function == is_function && each.source == source; });
  if (found == scripts_.end()) {
    if (scripts_.size() == max_scripts) {
      if (compiling_ == &scripts_.back()) stop_compiling();
      scripts_.pop_back();
    }
    scripts_.push_front({source, is_function, tab_id});
    return {};
  }
  scripts_.splice(scripts_.begin(), scripts_, found);
  Script& script = scripts_.front();
  if (script.was_compiled) return script.code;
  if (std::exchange(script.last_tab, tab_id) != tab_id) ++script.tabs;
  if (script.tabs >= tabs_before_compiling && !compiling_) compile(script);
  return {};
}

void ScriptCache::compile(Script& script) {
  script.was_compiled = true;
  Result<Zygote::Child> child = zygote_->fork([](const std::string&) {});
  if (!child) return;
  compiling_ = &script;
  compiler_ = child->id;
  stream_ =
      std::make_unique<io::Stream>(std::move(child->socket), std::bind_front(&ScriptCache::receive, this));
  const Json notice{{"method", "script.compile"}, {"params", {{"isFunction", script.is_function}}}};
  std::string frame;
  channel::encode(frame, channel::Type::Notice, 0, notice.dump(), script.source);
  stream_->write(frame);
}

void ScriptCache::receive(std::string_view bytes) {
  decoder_.feed(bytes);
  Result<std::optional<channel::Message>> answer = decoder_.next();
  if (answer && !*answer && !bytes.empty()) return;
  if (answer && *answer) compiling_->code = std::move((*answer)->bytes);
  stop_compiling();
}

void ScriptCache::stop_compiling() {
  if (!std::exchange(compiling_, nullptr)) return;
  zygote_->kill(compiler_);
  stream_.reset();
  decoder_ = {};
}

}  // namespace skiff::browser
