#pragma once

#include <functional>

#include "engine/web/fetch/fetch_request.h"
#include "engine/web/html/scripting/import_map.h"
#include "engine/web/html/scripting/module_script.h"

namespace skiff::web {

// Fetches each module of a global once, and whole graphs of them. https://html.spec.whatwg.org/#module-map
class ModuleMap final : public js::Cell {
 public:
  // Runs in a later task, with null if any module could not be fetched.
  using Done = std::move_only_function<void(ModuleScript*)>;

  explicit ModuleMap(GlobalScope& global);
  static ModuleMap& of(GlobalScope& global);

  // `request` is for the root.
  void fetch_graph(FetchRequest request, std::string type, Done done);
  void fetch_imports(ModuleScript& root, Done done);
  // One module, as for <link rel=modulepreload>.
  void fetch_one(FetchRequest request, std::string type, Done done);
  ModuleScript* find(const ModuleKey& key) const;

  void Trace(js::Visitor* visitor) const override;

  ImportMap import_map;

 private:
  struct Entry {
    js::Member<ModuleScript> script;
    bool is_fetching = true;
    std::vector<Done> waiting;

    void Trace(js::Visitor* visitor) const { js::trace(visitor, script); }
  };

  ModuleScript* compile_response(const WholeResponse& response, std::string_view type,
                                 ScriptFetchOptions options);

  js::Member<GlobalScope> global_;
  std::unordered_map<std::string, Entry> entries_;
};

// Teaches the isolate import() and import.meta.
void install_module_hooks(v8::Isolate& isolate);

}  // namespace skiff::web
