#include "base/strings.h"
#include "engine/devtools/console_log.h"
#include "engine/devtools/evaluation.h"
#include "engine/js/from_js.h"
#include "engine/js/promise.h"
#include "engine/page/page.h"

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
    return dispatch(method, command,
                    {{"enable", &RuntimeDomain::enable},
                     {"disable", &RuntimeDomain::disable},
                     {"releaseObject", &RuntimeDomain::release_object},
                     {"releaseObjectGroup", &RuntimeDomain::release_object_group},
                     {"discardConsoleEntries", &RuntimeDomain::discard_console_entries},
                     {"addBinding", &RuntimeDomain::add_binding},
                     {"removeBinding", &RuntimeDomain::remove_binding},
                     {"terminateExecution", &RuntimeDomain::terminate_execution}});
  }

 private:
  // Binding names, each with the world that it is limited to, if any.
  using Bindings = std::map<std::string, std::optional<std::string>>;

  Outcome enable(const Command&) {
    if (std::exchange(is_enabled_, true)) return {};
    for (const auto& [id, context] : session_.contexts.all()) announce(context);
    // By index: describing a value may log again.
    for (size_t i = 0, count = session_.console.messages().size(); i < count; ++i)
      report(session_.console.messages()[i]);
    return {};
  }

  Outcome disable(const Command&) {
    is_enabled_ = false;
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
    (*bindings_)[name] = world ? std::optional(world->string()) : std::nullopt;
    for (const auto& [id, context] : session_.contexts.all()) install_binding(context, name);
    return {};
  }

  Outcome remove_binding(const Command& command) {
    bindings_->erase(TRY(command.string("name")));
    return {};
  }

  void install_binding(const ExecutionContext& context, const std::string& name) const {
    const std::optional<std::string>& world = bindings_->at(name);
    if (world && *world != page().name_of_world(context.realm->world())) return;
    const js::RealmScope scope(*context.realm);
    const auto call = [bindings = std::weak_ptr(bindings_), name, session_id = session_.id,
                       context_id = context.id](const auto& info) -> Result<js::Local> {
      if (info.Length() != 1 || !info[0]->IsString())
        return fail(JsError::Type, "Invalid arguments: should be exactly one string.");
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
    const WrapOptions options{.context_id = context->id, .group = "console", .with_preview = true};
    // Copies, because describing a value may run script that pushes this message out of the log.
    const web::ConsoleMessage details = message.details;
    const double time_ms = message.wall_time_ms;
    std::vector<js::Local> values;
    for (const auto& value : message.values) values.push_back(value.Get(js::isolate()));
    if (details.source == Source::Engine) values.push_back(js::to_js(details.text));

    if (details.source == Source::Exception) {
      const char* text =
          details.text.starts_with("Uncaught (in promise)") ? "Uncaught (in promise)" : "Uncaught";
      Json thrown =
          session_.objects->wrap_exception(values.front(), text, details.line, details.column, options);
      thrown.set("url", details.url).set("executionContextId", options.context_id);
      return emit("Runtime.exceptionThrown", {{"timestamp", time_ms}, {"exceptionDetails", thrown}});
    }
    Json arguments = Json::array();
    for (const js::Local value : values)
      arguments.push(session_.objects->wrap(value, options).value_or(Json()));
    emit("Runtime.consoleAPICalled", {{"type", details.type},
                                      {"args", arguments},
                                      {"executionContextId", options.context_id},
                                      {"timestamp", time_ms}});
  }

  void did_create_realm(page::Frame&, js::Realm& realm) override {
    const ExecutionContext& context = *session_.contexts.find(realm);
    announce(context);
    for (const auto& [name, world] : *bindings_) install_binding(context, name);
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

  bool is_replacing_page_ = false;
  std::shared_ptr<Bindings> bindings_ = std::make_shared<Bindings>();
};

}  // namespace

std::unique_ptr<Domain> make_runtime_domain(Session& session) {
  return std::make_unique<RuntimeDomain>(session);
}

}  // namespace skiff::devtools
