#include "engine/web/html/scripting/module_map.h"

#include "base/strings.h"
#include "engine/web/fetch/fetch.h"
#include "engine/web/fetch/referrer_policy.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {
namespace {

// The fetches of one graph share this, and the last to end links the root.
class GraphFetch : public std::enable_shared_from_this<GraphFetch> {
 public:
  GraphFetch(ModuleMap& map, ModuleScript& root, ModuleMap::Done done)
      : map_(&map), root_(&root), done_(std::move(done)) {}

  void arrived(ModuleScript* script) {
    if (!script) has_failed_ = true;
    if (script && !faulty_ && !script->parse_error().empty()) faulty_ = script;
    if (script && !has_failed_)
      for (const ModuleKey& key : script->imports()) fetch(key, *script);
    if (--pending_ > 0) return;
    if (!has_failed_) root_->link(faulty_);
    done_(has_failed_ ? nullptr : root_.Get());
  }

 private:
  void fetch(const ModuleKey& key, const ModuleScript& referrer) {
    if (!visited_.insert(key.text()).second) return;
    ++pending_;
    map_->fetch_one(referrer.fetch_options().request_for(key.url, referrer.base_url()), key.type,
                    [self = shared_from_this()](ModuleScript* script) { self->arrived(script); });
  }

  js::Persistent<ModuleMap> map_;
  js::Persistent<ModuleScript> root_;
  js::Persistent<ModuleScript> faulty_;
  ModuleMap::Done done_;
  std::unordered_set<std::string> visited_;
  int pending_ = 1;
  bool has_failed_ = false;
};

bool suits(const url::MimeType& mime, std::string_view type) {
  if (type == "css") return mime.essence() == "text/css";
  return type == "json" ? mime.is_json() : mime.is_javascript();
}

}  // namespace

ModuleMap::ModuleMap(GlobalScope& global) : global_(&global) {
  // Waiting callbacks hold Persistents, which would keep a discarded global alive.
  global.on_deactivation(this, [this] {
    for (auto& [key, entry] : entries_) entry.waiting.clear();
  });
}

ModuleMap& ModuleMap::of(GlobalScope& global) { return global.supplement<ModuleMap>(); }

ModuleScript* ModuleMap::find(const ModuleKey& key) const {
  const auto found = entries_.find(key.text());
  return found == entries_.end() ? nullptr : found->second.script.Get();
}

ModuleScript* ModuleMap::compile_response(const WholeResponse& response, std::string_view type,
                                          ScriptFetchOptions options) {
  if (!response.head.is_ok()) return nullptr;
  options.referrer_policy = parse_referrer_policy(response.head.headers.get("Referrer-Policy").value_or(""),
                                                  options.referrer_policy);
  const std::optional<url::MimeType> mime = response.head.headers.mime_type();
  if (mime && suits(*mime, type))
    return ModuleScript::compile(*global_, url::decode_utf8_dropping_bom(response.body), response.head.url,
                                 type, std::move(options));
  global_->log_error(concat("Failed to load module script ", response.head.url.href(),
                            ": its MIME type is \"", mime ? mime->essence() : "", "\"."));
  return nullptr;
}

void ModuleMap::fetch_one(FetchRequest request, std::string type, Done done) {
  if (!global_->is_active()) return;
  const auto [place, is_new] = entries_.try_emplace(ModuleKey{request.url, type}.text());
  // Entries never move or go, and the global's tasks keep this map alive.
  Entry& entry = place->second;
  if (!entry.is_fetching)
    return global_->queue_task([&entry, done = std::move(done)] mutable { done(entry.script); });
  entry.waiting.push_back(std::move(done));
  if (!is_new) return;
  if (!type.empty()) request.destination = type == "css" ? "style" : type;
  ScriptFetchOptions options = ScriptFetchOptions::of(request);
  fetch_whole(global_, std::move(request),
              [this, &entry, type = std::move(type),
               options = std::move(options)](const Result<WholeResponse>& response) {
                entry.script = response ? compile_response(*response, type, options) : nullptr;
                entry.is_fetching = false;
                for (Done& waiter : std::exchange(entry.waiting, {})) waiter(entry.script);
              });
}

void ModuleMap::fetch_imports(ModuleScript& root, Done done) {
  global_->queue_task(
      [graph = std::make_shared<GraphFetch>(*this, root, std::move(done)), &root] { graph->arrived(&root); });
}

void ModuleMap::fetch_graph(FetchRequest request, std::string type, Done done) {
  auto on_root = [this, done = std::move(done)](ModuleScript* root) mutable {
    root ? fetch_imports(*root, std::move(done)) : done(nullptr);
  };
  fetch_one(std::move(request), std::move(type), std::move(on_root));
}

void ModuleMap::Trace(js::Visitor* visitor) const { js::trace(visitor, global_, entries_); }

}  // namespace skiff::web
