#include "engine/devtools/evaluation.h"

#include "base/strings.h"
#include "engine/devtools/value_description.h"
#include "engine/js/from_js.h"
#include "engine/js/script_scope.h"
#include "engine/page/page.h"
#include "engine/runtime/watchdog.h"
#include "engine/web/csp/enforcement.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/user_activation.h"

namespace skiff::devtools {
namespace {

std::unexpected<Error> terminated() {
  js::isolate()->CancelTerminateExecution();
  if (!runtime::watchdog::ClientScript::ran_too_long()) return fail("Execution was terminated");
  return fail(concat("Execution was terminated: the script ran for more than ", runtime::watchdog::limit_ms(),
                     " ms without yielding"));
}

Json exception_reply(RemoteObjects& objects, js::Local exception, std::string_view text,
                     v8::Local<v8::Message> message, const WrapOptions& options) {
  if (message.IsEmpty()) message = v8::Exception::CreateMessage(js::isolate(), exception);
  Json details =
      objects.wrap_exception(exception, text, message->GetLineNumber(js::current_context()).FromMaybe(0),
                             message->GetStartColumn() + 1, options);
  return {{"result", details["exception"]}, {"exceptionDetails", details}};
}

Outcome value_reply(RemoteObjects& objects, js::Local value, const WrapOptions& options) {
  const v8::TryCatch caught(js::isolate());
  Result<Json> wrapped = objects.wrap(value, options);
  if (caught.HasCaught()) return fail("Object couldn't be returned by value");
  return Json().set("result", TRY(std::move(wrapped)));
}

Outcome settled_reply(RemoteObjects& objects, v8::Local<v8::Promise> promise, const WrapOptions& options) {
  if (promise->State() == v8::Promise::kFulfilled) return value_reply(objects, promise->Result(), options);
  return exception_reply(objects, promise->Result(), "Uncaught (in promise)", {}, options);
}

Outcome reply_when_settled(Session& session, const Command& command, v8::Local<v8::Promise> promise,
                           const WrapOptions& options) {
  const auto held = std::make_shared<v8::Global<v8::Promise>>(js::isolate(), promise);
  const ExecutionContexts& contexts = session.contexts;
  const auto has_settled = [held, &contexts, id = options.context_id] -> Result<bool> {
    const v8::HandleScope handles(js::isolate());
    if (!contexts.find(id)) return fail("Execution context was destroyed.");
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
                          .is_cheap = true});
  return replies_later();
}

Result<js::Local> run_source(std::string_view source) {
  const v8::Local<v8::Context> context = js::current_context();
  return js::checked(TRY(js::checked(v8::Script::Compile(context, js::to_js_string(source))))->Run(context));
}

Result<js::Local> read_argument(Session& session, const Json& argument, const ExecutionContext& context) {
  if (argument.contains("objectId")) {
    const HeldValue held = TRY(find_held(session, argument["objectId"].string()));
    if (&held.context != &context)
      return fail("Argument should belong to the same JavaScript world as target object");
    return held.value;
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

Result<Json> describe_property(RemoteObjects& objects, v8::Local<v8::Object> owner, js::Local key,
                               const WrapOptions& options) {
  const js::Local descriptor =
      TRY(js::checked(owner->GetOwnPropertyDescriptor(js::current_context(), key.As<v8::Name>())));
  Json described = describe_value(key);
  Json property{{"name", described.take(key->IsSymbol() ? "description" : "value")}};
  if (key->IsSymbol()) property.set("symbol", TRY(objects.wrap(key, options)));
  if (!descriptor->IsObject()) return property;
  for (const std::string_view field : {"value", "get", "set", "writable", "configurable", "enumerable"}) {
    if (!descriptor.As<v8::Object>()
             ->HasOwnProperty(js::current_context(), js::to_js_name(field))
             .FromMaybe(false))
      continue;
    const js::Local value = TRY(js::get_property(descriptor.As<v8::Object>(), field));
    property.set(field, field.ends_with("able") ? value->IsTrue() : TRY(objects.wrap(value, options)));
  }
  return property;
}

}  // namespace

Result<const ExecutionContext*> context_of(Session& session, const Command& command,
                                           std::string_view id_key) {
  const ExecutionContext* context = nullptr;
  if (command.params.contains(id_key)) {
    context = session.contexts.find(TRY(command.integer(id_key)));
  } else if (const Json* unique_id = command.params.find("uniqueContextId")) {
    for (const auto& [id, each] : session.contexts.all())
      if (each.unique_id == unique_id->string()) context = &each;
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

Outcome run_and_reply(Session& session, const Command& command, const ExecutionContext& context,
                      const WrapOptions& options, const std::function<Result<js::Local>()>& script) {
  const js::RealmScope scope(*context.realm);
  const runtime::watchdog::ClientScript watched;
  if (command.params["userGesture"].boolean()) web::note_user_activation();
  const v8::TryCatch caught(js::isolate());
  Result<js::Local> result;
  v8::Local<v8::Promise::Resolver> awaited;
  {
    const js::ScriptScope running;
    const web::csp::ClientScriptScope unrestricted;
    result = script();
    // A promise of our own adopts thenables, and keeps a rejection from counting as unhandled.
    if (result && (*result)->IsObject() && command.params["awaitPromise"].boolean() &&
        v8::Promise::Resolver::New(js::current_context()).ToLocal(&awaited)) {
      awaited->GetPromise()->MarkAsHandled();
      awaited->Resolve(js::current_context(), *result).IsJust();
    }
  }
  if (caught.HasTerminated() || js::isolate()->IsExecutionTerminating() ||
      runtime::watchdog::ClientScript::ran_too_long())
    return terminated();
  if (!result && caught.HasCaught())
    return exception_reply(*session.objects, caught.Exception(), "Uncaught", caught.Message(), options);
  if (!awaited.IsEmpty()) return reply_when_settled(session, command, awaited->GetPromise(), options);
  return value_reply(*session.objects, TRY(std::move(result)), options);
}

Outcome evaluate(Session& session, const Command& command) {
  const std::string expression = TRY(command.string("expression"));
  const ExecutionContext& context = *TRY(context_of(session, command, "contextId"));
  return run_and_reply(session, command, context, WrapOptions::from(command.params, context.id),
                       [&expression] { return run_source(expression); });
}

Outcome call_function_on(Session& session, const Command& command) {
  const std::string declaration = TRY(command.string("functionDeclaration"));
  const Json& params = command.params;
  if (!params.contains("objectId") && !params.contains("executionContextId") &&
      !params.contains("uniqueContextId"))
    return fail(CdpError::InvalidParams,
                "Either objectId or executionContextId or uniqueContextId must be specified");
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
    const js::Local function = TRY(run_source(concat('(', declaration, "\n)")));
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

Outcome get_properties(Session& session, const Command& command) {
  const HeldValue held = TRY(find_held(session, TRY(command.string("objectId"))));
  if (!held.value->IsObject()) return fail("Value with given id is not an object");
  const js::RealmScope scope(*held.context.realm);
  const v8::TryCatch caught(js::isolate());
  const WrapOptions options{held.context.id, held.group, false, command.params["generatePreview"].boolean()};
  Json properties = Json::array();
  std::unordered_set<std::string> seen;
  for (js::Local link = held.value; link->IsObject() && !link->IsProxy();
       link = link.As<v8::Object>()->GetPrototypeV2()) {
    v8::Local<v8::Array> keys;
    if (!link.As<v8::Object>()
             ->GetOwnPropertyNames(js::current_context(), v8::ALL_PROPERTIES,
                                   v8::KeyConversionMode::kConvertToString)
             .ToLocal(&keys))
      break;
    for (uint32_t i = 0; i < keys->Length(); ++i) {
      const js::Local key = TRY(js::checked(keys->Get(js::current_context(), i)));
      Json property = TRY(describe_property(*session.objects, link.As<v8::Object>(), key, options));
      if (command.params["accessorPropertiesOnly"].boolean() && property.contains("value")) continue;
      if (seen.insert(property["name"].string()).second)
        properties.push(std::move(property.set("isOwn", link == held.value)));
    }
    if (command.params["ownProperties"].boolean()) break;
  }
  return Json().set("result", std::move(properties));
}

}  // namespace skiff::devtools
