#include <v8-function.h>

#include "base/strings.h"
#include "engine/devtools/dom/node_writer.h"
#include "engine/devtools/evaluation.h"
#include "engine/js/callback.h"
#include "engine/js/from_js.h"
#include "engine/page/page.h"
#include "engine/web/dom/event_listeners.h"
#include "engine/web/dom/traversal.h"

namespace skiff::devtools {
namespace {

// In tree order, down to `depth` levels, of which the node is the first.
void collect_nodes(web::Node& root, int64_t depth, bool pierces,
                   js::RootedVector<web::EventTarget>& targets) {
  for (std::vector<std::pair<web::Node*, int64_t>> pending{{&root, 1}}; !pending.empty();) {
    const auto [node, level] = pending.back();
    pending.pop_back();
    if (node->listeners()) targets.push_back(node);
    if (depth >= 0 && level >= depth) continue;
    for (web::Node* child = node->last_child(); child; child = child->previous_sibling())
      pending.emplace_back(child, level + 1);
    if (pierces)
      for (web::Node* inner : inner_trees_of(*node)) pending.emplace_back(inner, level + 1);
  }
}

// What runs for a listener: itself, or its handleEvent. Empty if there is nothing to run.
v8::Local<v8::Function> function_of(v8::Local<v8::Object> listener) {
  if (listener->IsFunction()) return listener.As<v8::Function>();
  const v8::TryCatch ignored(js::isolate());
  js::Local method;
  const bool has_method =
      listener->Get(js::current_context(), js::to_js_name("handleEvent")).ToLocal(&method);
  return has_method && method->IsFunction() ? method.As<v8::Function>() : v8::Local<v8::Function>();
}

class DomDebuggerDomain final : public Domain {
 public:
  using Domain::Domain;

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command,
                    {{"getEventListeners", &DomDebuggerDomain::get_event_listeners},
                     {"setDOMBreakpoint", &DomDebuggerDomain::refuse},
                     {"removeDOMBreakpoint", &DomDebuggerDomain::refuse},
                     {"setEventListenerBreakpoint", &DomDebuggerDomain::refuse},
                     {"removeEventListenerBreakpoint", &DomDebuggerDomain::refuse},
                     {"setXHRBreakpoint", &DomDebuggerDomain::refuse},
                     {"removeXHRBreakpoint", &DomDebuggerDomain::refuse}});
  }

 private:
  // NOLINTNEXTLINE(readability-convert-member-functions-to-static): the table takes members
  Outcome refuse(const Command&) {
    return fail("Breakpoints are not supported: the light engine cannot pause a script");
  }

  Outcome get_event_listeners(const Command& command) {
    const HeldValue held = TRY(find_held(session_, TRY(command.string("objectId"))));
    // Reading a listener can run script, which may end the context.
    const WrapOptions options{.context_id = held.context.id, .group = held.group};
    const js::Realm& realm = *held.context.realm;
    const js::RealmScope scope(realm);
    const bool pierces = command.params["pierce"].boolean();
    js::RootedVector<web::EventTarget> targets;
    if (auto* node = js::unwrap_as<web::Node>(held.value))
      collect_nodes(*node, command.params["depth"].integer(1), pierces, targets);
    else if (auto* target = js::unwrap_as<web::EventTarget>(held.value); target && target->listeners())
      targets.push_back(target);

    Json listeners = Json::array();
    for (const bool captures : {true, false})
      for (web::EventTarget* target : targets)
        for (web::EventListener* listener :
             js::RootedVector<web::EventListener>(target->listeners()->all())) {
          const js::Callback* callback = listener->capture == captures ? listener->prepare(*target) : nullptr;
          if (!callback || (!pierces && &callback->realm() != &realm)) continue;
          if (Json json = TRY(describe(*target, *listener, *callback, options)); !json.is_null())
            listeners.push(std::move(json));
        }
    return Json{{"listeners", listeners}};
  }

  Result<Json> describe(web::EventTarget& target, const web::EventListener& listener,
                        const js::Callback& callback, const WrapOptions& options) const {
    const v8::Local<v8::Function> function = function_of(callback.object());
    if (function.IsEmpty()) return {};
    Json json{{"type", listener.type.view()},
              {"useCapture", listener.capture},
              {"passive", listener.passive},
              {"once", listener.once},
              {"scriptId", concat(function->ScriptId())},
              {"lineNumber", std::max(function->GetScriptLineNumber(), 0)},
              {"columnNumber", std::max(function->GetScriptColumnNumber(), 0)}};
    // Without a group, the client could not release them together.
    if (!options.group.empty())
      json.set("handler", TRY(session_.objects->wrap(function, options)))
          .set("originalHandler", TRY(session_.objects->wrap(callback.object(), options)));
    if (web::Node* node = target.as_node()) json.set("backendNodeId", page().node_ids().id_of(*node));
    return json;
  }
};

}  // namespace

std::unique_ptr<Domain> make_dom_debugger_domain(Session& session) {
  return std::make_unique<DomDebuggerDomain>(session);
}

}  // namespace skiff::devtools
