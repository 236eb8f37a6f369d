#include "base/strings.h"
#include "engine/devtools/async_stacks.h"
#include "engine/devtools/console_log.h"
#include "engine/devtools/evaluation.h"
#include "engine/devtools/stack_trace.h"
#include "engine/js/from_js.h"
#include "engine/js/promise.h"
#include "engine/page/page.h"
#include "engine/web/html/scripting/compiled_script.h"

namespace skiff::devtools {
namespace {

class RuntimeDomain final : public Domain {
 public:
  using Domain::Domain;

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    if (method == "evaluate") return evaluate(session_, command);
    if (method == "callFunctionOn") return call_function_on(session_, command);
    if (method == "awaitPromise") return await_promise(session_, command);
    if (method == "getProperties") return get_properties(session_, command);
    if (method == "queryObjects") return query_objects(session_, command);
    if (method == "getExceptionDetails") return get_exception_details(session_, command);
    if (method == "globalLexicalScopeNames") return get_lexical_names(session_, command);
    if (method == "getHeapUsage") return get_heap_usage();
    return dispatch(method, command,
                    {{"enable", &RuntimeDomain::enable},
                     {"disable", &RuntimeDomain::disable},
                     {"releaseObject", &RuntimeDomain::release_object},
                     {"releaseObjectGroup", &RuntimeDomain::release_object_group},
                     {"discardConsoleEntries", &RuntimeDomain::discard_console_entries},
                     {"compileScript", &RuntimeDomain::compile_script},
                     {"runScript", &RuntimeDomain::run_script},
                     {"setAsyncCallStackDepth", &RuntimeDomain::set_async_depth},
                     {"addBinding", &RuntimeDomain::add_binding},
                     {"removeBinding", &RuntimeDomain::remove_binding},
                     {"terminateExecution", &RuntimeDomain::terminate_execution}});
  }

 private:
  // Binding names, each with the worlds that it is added to; an absent name is every world.
  using Bindings = std::map<std::string, std::set<std::optional<std::string>>>;

  Outcome enable(const Command&) {
    if (std::exchange(is_enabled_, true)) return {};
    whole_stacks_.emplace();
    for (const auto& [id, context] : session_.contexts.all()) announce(context);
    // By index: describing a value may log again.
    for (size_t i = 0, count = session_.console.messages().size(); i < count; ++i)
      report(session_.console.messages()[i]);
    return {};
  }

  Outcome disable(const Command&) {
    is_enabled_ = false;
    whole_stacks_.reset();
    async_stacks_.reset();
    compiled_.clear();
    return {};
  }

  Outcome compile_script(const Command& command) {
    if (!is_enabled_) return fail("Runtime agent is not enabled");
    const ExecutionContext& context = *TRY(context_of(session_, command, "executionContextId"));
    const js::RealmScope scope(*context.realm);
    const v8::TryCatch caught(js::isolate());
    const auto script = web::compile_script(
        TRY(command.string("expression")), v8::ScriptOrigin(js::to_js(command.params["sourceURL"].string())));
    if (!script)
      return Json{{"exceptionDetails",
                   exception_reply(*session_.objects, caught, {context.id}).take("exceptionDetails")}};
    if (!command.params["persistScript"].boolean()) return {};
    const std::string id = std::to_string((*script)->GetUnboundScript()->GetId());
    compiled_[id].Reset(js::isolate(), (*script)->GetUnboundScript());
    return Json{{"scriptId", id}};
  }

  Outcome run_script(const Command& command) {
    if (!is_enabled_) return fail("Runtime agent is not enabled");
    const std::string id = TRY(command.string("scriptId"));
    if (!compiled_.contains(id)) return fail("No script with given id");
    const ExecutionContext& context = *TRY(context_of(session_, command, "executionContextId"));
    const v8::Local<v8::UnboundScript> script = compiled_.extract(id).mapped().Get(js::isolate());
    return run_and_reply(session_, command, context, WrapOptions::from(command.params, context.id), [script] {
      return js::checked(script->BindToCurrentContext()->Run(js::current_context()));
    });
  }

  Outcome set_async_depth(const Command& command) {
    if (!is_enabled_) return fail("Debugger agent is not enabled");
    async_stacks_.reset();
    if (const int64_t depth = TRY(command.integer("maxDepth")); depth > 0) async_stacks_.emplace(depth);
    return {};
  }

  Outcome release_object(const Command& command) {
    const std::string id = TRY(command.string("objectId"));
    TRY(find_held(session_, id));
    session_.objects->release(id);
    return {};
  }

  Outcome release_object_group(const Command& command) {
    session_.objects->release_group(TRY(command.string("objectGroup")));
    return {};
  }

  Outcome discard_console_entries(const Command&) {
    session_.console.clear();
    session_.objects->release_group("console");
    return {};
  }

  // The channel's reading thread stopped the script, when this command arrived.
  Outcome terminate_execution(const Command&) {
    js::isolate()->CancelTerminateExecution();
    return {};
  }

  Outcome add_binding(const Command& command) {
    const std::string name = TRY(command.string("name"));
    const Json* world = command.params.find("executionContextName");
    if (const Json* id = command.params.find("executionContextId")) {
      if (world)
        return fail(CdpError::BadValue, "executionContextName is mutually exclusive with executionContextId");
      const ExecutionContext* context = session_.contexts.find(id->integer());
      if (!context)
        return fail(CdpError::BadValue, "Cannot find execution context with given executionContextId");
      bindings_->try_emplace(name);
      install_binding(*context, name);
      return {};
    }
    (*bindings_)[name].insert(world ? std::optional(world->string()) : std::nullopt);
    for (const auto& [id, context] : session_.contexts.all())
      if (!world || world->string() == page().name_of_world(context.realm->world()))
        install_binding(context, name);
    return {};
  }

  Outcome remove_binding(const Command& command) {
    bindings_->erase(TRY(command.string("name")));
    return {};
  }

  void install_binding(const ExecutionContext& context, const std::string& name) const {
    const js::RealmScope scope(*context.realm);
    const auto call = [bindings = std::weak_ptr(bindings_), name, session_id = session_.id,
                       context_id = context.id](const auto& info) -> Result<js::Local> {
      if (info.Length() != 1 || !info[0]->IsString()) {
        js::isolate()->ThrowError("Invalid arguments: should be exactly one string.");
        return fail(JsError::Pending, {});
      }
      if (const auto live = bindings.lock(); live && live->contains(name))
        send_event(
            session_id, "Runtime.bindingCalled",
            {{"name", name}, {"payload", TRY(js::to_string(info[0]))}, {"executionContextId", context_id}});
      return {};
    };
    js::define_property(context.realm->context()->Global(), name, js::to_js(js::make_function(call)));
  }

  void announce(const ExecutionContext& context) const {
    if (is_enabled_) emit("Runtime.executionContextCreated", {{"context", context.describe()}});
  }

  void report(const LoggedMessage& message) const {
    using Source = web::ConsoleMessage::Source;
    const ExecutionContext* context = session_.contexts.find(message.context_id);
    if (!context) return;
    const js::RealmScope scope(*context->realm);
    const WrapOptions options{.context_id = context->id,
                              .group = "console",
                              .with_preview = true,
                              .as_table = message.details.type == "table"};
    // Copies, because describing a value may run script that pushes this message out of the log.
    const web::ConsoleMessage details = message.details;
    const double time_ms = message.wall_time_ms;
    Json place = message.place;
    if (Json stack = describe_stack(message.stack.Get(js::isolate())); !stack.is_null())
      place.set("stackTrace", std::move(stack));
    Json* stack = place.find("stackTrace");
    if (stack && !message.async_parent.is_null()) stack->set("parent", message.async_parent);
    std::vector<js::Local> values;
    for (const auto& value : message.values) values.push_back(value.Get(js::isolate()));

    if (details.source == Source::Exception) {
      const char* text =
          details.text.starts_with("Uncaught (in promise)") ? "Uncaught (in promise)" : "Uncaught";
      // An error is placed where it was made.
      for (const char* name : {"lineNumber", "columnNumber"})
        if (stack) place.set(name, (*stack)["callFrames"].at(0)[name]);
      Json thrown = session_.objects->wrap_exception(values.front(), text, place, options);
      thrown.set("executionContextId", options.context_id);
      return emit("Runtime.exceptionThrown", {{"timestamp", time_ms}, {"exceptionDetails", thrown}});
    }
    Json arguments = Json::array();
    for (const js::Local value : values)
      arguments.push(session_.objects->wrap(value, options).value_or(Json()));
    Json call{{"type", details.type},
              {"args", arguments},
              {"executionContextId", options.context_id},
              {"timestamp", time_ms}};
    emit("Runtime.consoleAPICalled", stack ? call.set("stackTrace", *stack) : call);
  }

  void did_create_realm(page::Frame&, js::Realm& realm) override {
    const ExecutionContext& context = *session_.contexts.find(realm);
    announce(context);
    for (const auto& [name, worlds] : *bindings_)
      if (worlds.contains(std::nullopt) || worlds.contains(page().name_of_world(realm.world())))
        install_binding(context, name);
  }

  void will_discard_realm(page::Frame& frame, js::Realm& realm) override {
    const ExecutionContext& context = *session_.contexts.find(realm);
    session_.objects->release_context(context.id);
    if (is_replacing_page_) return;
    emit("Runtime.executionContextDestroyed",
         {{"executionContextId", context.id}, {"executionContextUniqueId", context.unique_id}});
  }

  void will_commit(page::Frame& frame) override {
    is_replacing_page_ = !frame.parent();
    if (is_replacing_page_) emit("Runtime.executionContextsCleared");
  }
  void did_commit(page::Frame&) override { is_replacing_page_ = false; }

  // The log heard of it first.
  void did_log(page::Frame&, const web::ConsoleMessage&) override {
    if (is_enabled_) report(session_.console.messages().back());
  }

  std::optional<StackCapture> whole_stacks_;
  std::optional<AsyncStacks> async_stacks_;
  std::map<std::string, v8::Global<v8::UnboundScript>> compiled_;
  bool is_replacing_page_ = false;
  std::shared_ptr<Bindings> bindings_ = std::make_shared<Bindings>();
};

}  // namespace

std::unique_ptr<Domain> make_runtime_domain(Session& session) {
  return std::make_unique<RuntimeDomain>(session);
}

}  // namespace skiff::devtools
