#include "engine/devtools/evaluation.h"

#include "base/strings.h"
#include "engine/devtools/client_code.h"
#include "engine/devtools/command_line_api.h"
#include "engine/devtools/stack_trace.h"
#include "engine/devtools/value_description.h"
#include "engine/js/from_js.h"
#include "engine/js/script_scope.h"
#include "engine/page/page.h"
#include "engine/runtime/watchdog.h"
#include "engine/web/csp/enforcement.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/scripting/compiled_script.h"
#include "engine/web/html/user_activation.h"

namespace skiff::devtools {
namespace {

using runtime::watchdog::ClientScript;

std::unexpected<Error> terminated() {
  js::isolate()->CancelTerminateExecution();
  if (!ClientScript::ran_too_long() || ClientScript::has_timed_out()) return fail("Execution was terminated");
  return fail(concat("Execution was terminated: the script ran for more than ", runtime::watchdog::limit_ms(),
                     " ms without yielding"));
}

Json failure_reply(RemoteObjects& objects, js::Local exception, std::string_view text, Json place,
                   const WrapOptions& options) {
  // An error's description says all that a preview would.
  const WrapOptions by_id{options.context_id, options.group, false, !exception->IsNativeError()};
  place.take("url");
  return {{"result", objects.wrap(exception, by_id).value_or(Json())},
          {"exceptionDetails", objects.wrap_exception(exception, text, std::move(place), by_id)}};
}

Json rejection_reply(RemoteObjects& objects, js::Local reason, const WrapOptions& options) {
  if (!reason->IsNativeError())
    return failure_reply(objects, reason, "Uncaught (in promise)", {{"lineNumber", 0}, {"columnNumber", 0}},
                         options);
  Json place = describe_throw(v8::Exception::CreateMessage(js::isolate(), reason));
  // Here alone Chromium counts from 1.
  for (const char* name : {"lineNumber", "columnNumber"}) place.set(name, place[name].number() + 1);
  return failure_reply(objects, reason, "Uncaught (in promise) " + detail_string(reason), std::move(place),
                       options);
}

Outcome value_reply(RemoteObjects& objects, js::Local value, const WrapOptions& options) {
  const v8::TryCatch caught(js::isolate());
  Result<Json> wrapped = objects.wrap(value, options);
  if (caught.HasCaught()) return fail("Object couldn't be returned by value");
  return Json().set("result", TRY(std::move(wrapped)));
}

Outcome settled_reply(RemoteObjects& objects, v8::Local<v8::Promise> promise, const WrapOptions& options) {
  if (promise->State() == v8::Promise::kFulfilled) return value_reply(objects, promise->Result(), options);
  return rejection_reply(objects, promise->Result(), options);
}

Outcome reply_when_settled(Session& session, const Command& command, v8::Local<v8::Promise> promise,
                           const WrapOptions& options) {
  const auto held = std::make_shared<v8::Global<v8::Promise>>(js::isolate(), promise);
  const ExecutionContexts& contexts = session.contexts;
  const auto has_settled = [held, &contexts, id = options.context_id, &top = session.page.main_frame(),
                            loader_id = session.page.main_frame().loader_id()] -> Result<bool> {
    const v8::HandleScope handles(js::isolate());
    if (!contexts.find(id))
      return fail(top.loader_id() == loader_id ? "Execution context was destroyed."
                                               : "Inspected target navigated or closed");
    return held->Get(js::isolate())->State() != v8::Promise::kPending;
  };
  const auto reply = [held, &contexts, options, objects = session.objects,
                      respond = command.respond](const Result<bool>& met) {
    if (!met) return respond(std::unexpected(met.error()));
    const js::RealmScope scope(*contexts.find(options.context_id)->realm);
    respond(settled_reply(*objects, held->Get(js::isolate()), options));
  };
  session.page.waits.add({.condition = has_settled,
                          .on_end = reply,
                          .skip_budget_ms = command.params["fastClockBudget"].number(),
                          .is_cheap = true,
                          .is_tied_to_document = true});
  return replies_later();
}

Result<js::Local> run_source(std::string_view source) {
  return js::checked(TRY(compile_client_script(source))->Run(js::current_context()));
}

// V8's public API has no mode for consoles. An expression may still await, inside a function.
std::string allow_top_level_await(const std::string& source) {
  const auto compiles = [](std::string_view text) {
    const v8::TryCatch ignored(js::isolate());
    return !v8::Script::Compile(js::current_context(), js::to_js_string(text)).IsEmpty();
  };
  const std::string wrapped =
      concat("(async () => (", trim(source).substr(0, trim(source).find_last_not_of(';') + 1), "\n))()");
  return !compiles(source) && compiles(wrapped) ? wrapped : source;
}

Result<void> check_options(const Json& params) {
  if (params["throwOnSideEffect"].boolean()) return fail("Side effects cannot be detected in this engine");
  const std::string& kind = params["serializationOptions"]["serialization"].string();
  if (!is_one_of(kind, {"", "deep", "json", "idOnly"}))
    return fail(CdpError::BadValue, "Unknown serializationOptions.serialization value " + kind);
  return {};
}

Result<js::Local> read_argument(Session& session, const Json& argument, const ExecutionContext& context) {
  if (argument.contains("objectId")) {
    // Also for an object whose context has gone: drivers take the other error to mean that `context` has.
    const std::string& id = argument["objectId"].string();
    if (parse_integer(id.substr(0, id.find('.'))).value_or(context.id) != context.id)
      return fail("Argument should belong to the same JavaScript world as target object");
    return TRY(find_held(session, id)).value;
  }
  if (const Json* value = argument.find("value"))
    return js::checked(v8::JSON::Parse(js::current_context(), js::to_js_string(value->dump())));
  const std::string& text = argument["unserializableValue"].string();
  if (text.empty()) return js::to_js(std::monostate());
  if (is_one_of(text, {"NaN", "Infinity", "-Infinity", "-0"}))
    return js::to_js(std::strtod(text.c_str(), nullptr));
  if (text.find_first_not_of("-0123456789") == text.size() - 1 && text.ends_with('n'))
    return run_source(text);
  return fail("Couldn't parse value object in call argument");
}

}  // namespace

Result<const ExecutionContext*> context_of(Session& session, const Command& command,
                                           std::string_view id_key) {
  const ExecutionContext* context = nullptr;
  if (command.params.contains(id_key)) {
    if (command.params.contains("uniqueContextId"))
      return fail(CdpError::BadValue, "contextId and uniqueContextId are mutually exclusive");
    context = session.contexts.find(TRY(command.integer(id_key)));
  } else if (const Json* unique_id = command.params.find("uniqueContextId")) {
    for (const auto& [id, each] : session.contexts.all())
      if (each.unique_id == unique_id->string()) context = &each;
    if (!context)
      return fail(CdpError::BadValue, unique_id->string().contains('.') ? "uniqueContextId not found"
                                                                        : "invalid uniqueContextId");
  } else {
    context = &session.contexts.of(session.page.main_frame(), 0);
  }
  if (!context) return fail("Cannot find context with specified id");
  context->frame.mark_window_seen();
  return context;
}

Result<HeldValue> find_held(Session& session, const std::string& object_id) {
  const std::optional<int64_t> context_id = parse_integer(object_id.substr(0, object_id.find('.')));
  if (!context_id) return fail("Invalid remote object id");
  const ExecutionContext* context = session.contexts.find(*context_id);
  if (!context) return fail("Cannot find context with specified id");
  const RemoteObjects::Held* held = session.objects->find(object_id);
  if (!held) return fail("Could not find object with given id");
  return HeldValue{held->value.Get(js::isolate()), *context, held->group};
}

Json exception_reply(RemoteObjects& objects, const v8::TryCatch& caught, const WrapOptions& options) {
  v8::Local<v8::Message> message = caught.Message();
  if (message.IsEmpty()) message = v8::Exception::CreateMessage(js::isolate(), caught.Exception());
  return failure_reply(objects, caught.Exception(), "Uncaught", describe_throw(message), options);
}

Outcome run_and_reply(Session& session, const Command& command, const ExecutionContext& context,
                      const WrapOptions& options, const std::function<Result<js::Local>()>& script) {
  const Json& params = command.params;
  TRY(check_options(params));
  const js::RealmScope scope(*context.realm);
  const ClientScript watched(params.contains("timeout") ? std::optional(params["timeout"].number())
                                                        : std::nullopt);
  std::optional<CommandLineApi> helpers;
  if (params["includeCommandLineAPI"].boolean()) helpers.emplace();
  if (command.params["userGesture"].boolean()) web::note_user_activation();
  const v8::TryCatch caught(js::isolate());
  Result<js::Local> result;
  v8::Local<v8::Promise::Resolver> awaited;
  {
    const js::ScriptScope running;
    std::optional<web::csp::ClientScriptScope> unrestricted;
    if (params["allowUnsafeEvalBlockedByCSP"].boolean(true)) unrestricted.emplace();
    result = script();
    // A promise of our own adopts thenables, and keeps a rejection from counting as unhandled.
    if (result && (*result)->IsObject() &&
        (params["awaitPromise"].boolean() || params["replMode"].boolean()) &&
        v8::Promise::Resolver::New(js::current_context()).ToLocal(&awaited)) {
      awaited->GetPromise()->MarkAsHandled();
      awaited->Resolve(js::current_context(), *result).IsJust();
    }
  }
  if (caught.HasTerminated() || js::isolate()->IsExecutionTerminating() || ClientScript::ran_too_long())
    return terminated();
  if (!result && caught.HasCaught()) return exception_reply(*session.objects, caught, options);
  if (!awaited.IsEmpty()) return reply_when_settled(session, command, awaited->GetPromise(), options);
  return value_reply(*session.objects, TRY(std::move(result)), options);
}

Outcome evaluate(Session& session, const Command& command) {
  const std::string expression = TRY(command.string("expression"));
  const ExecutionContext& context = *TRY(context_of(session, command, "contextId"));
  return run_and_reply(session, command, context, WrapOptions::from(command.params, context.id), [&] {
    return run_source(command.params["replMode"].boolean() ? allow_top_level_await(expression) : expression);
  });
}

Outcome call_function_on(Session& session, const Command& command) {
  const std::string declaration = TRY(command.string("functionDeclaration"));
  const Json& params = command.params;
  const auto named = std::ranges::count_if(std::array{"objectId", "executionContextId", "uniqueContextId"},
                                           [&params](const char* key) { return params.contains(key); });
  if (named != 1)
    return fail(CdpError::BadValue,
                named == 0
                    ? "Either objectId or executionContextId or uniqueContextId must be specified"
                    : "ObjectId, executionContextId and uniqueContextId must mutually exclude each other");
  const HeldValue receiver =
      params.contains("objectId")
          ? TRY(find_held(session, TRY(command.string("objectId"))))
          : HeldValue{js::to_js(std::monostate()), *TRY(context_of(session, command, "executionContextId"))};
  WrapOptions options = WrapOptions::from(params, receiver.context.id);
  if (options.group.empty()) options.group = receiver.group;

  return run_and_reply(session, command, receiver.context, options, [&] -> Result<js::Local> {
    v8::LocalVector<v8::Value> arguments(js::isolate());
    for (const Json& argument : params["arguments"].items())
      arguments.push_back(TRY(read_argument(session, argument, receiver.context)));
    const js::Local function = TRY(run_source(as_expression(declaration)));
    if (!function->IsFunction()) return fail("Given expression does not evaluate to a function");
    return js::checked(function.As<v8::Function>()->Call(
        js::current_context(), receiver.value, static_cast<int>(arguments.size()), arguments.data()));
  });
}

Outcome await_promise(Session& session, const Command& command) {
  const HeldValue held = TRY(find_held(session, TRY(command.string("promiseObjectId"))));
  if (!held.value->IsPromise()) return fail("Could not find promise with given id");
  held.value.As<v8::Promise>()->MarkAsHandled();
  return reply_when_settled(session, command, held.value.As<v8::Promise>(),
                            WrapOptions::from(command.params, held.context.id));
}

}  // namespace skiff::devtools
