#include "engine/devtools/script_list.h"

#include "engine/js/from_js.h"

namespace skiff::devtools {
namespace {

constexpr size_t min_pruned_size = 256;

}  // namespace

KnownScript KnownScript::from(const web::CompiledScript& compiled, int context_id) {
  const js::Local name = compiled.origin.ResourceName();
  return {compiled.id,
          context_id,
          !name.IsEmpty() && name->IsString() ? js::to_text(name.As<v8::String>()) : "",
          compiled.origin.LineOffset(),
          compiled.origin.ColumnOffset(),
          compiled.origin.Options().IsModule(),
          compiled.has_failed,
          {js::isolate(), compiled.source}};
}

void ScriptList::add(const web::CompiledScript& compiled, int context_id) {
  if (scripts_.size() > std::max(min_pruned_size, 2 * size_after_pruning_)) {
    std::erase_if(scripts_, [](const auto& entry) { return entry.second.source.IsEmpty(); });
    size_after_pruning_ = scripts_.size();
  }
  // V8 hands out a script again for the same text, and holds only the first copy of that.
  KnownScript& known =
      scripts_.try_emplace(compiled.id, KnownScript::from(compiled, context_id)).first->second;
  known.context_id = context_id;
  if (!known.source.IsEmpty()) known.source.SetWeak();
}

}  // namespace skiff::devtools
