#include "engine/process/panda_script.h"

#include "base/strings.h"
#include "engine/js/from_js.h"
#include "engine/js/script_scope.h"
#include "engine/js/to_js.h"
#include "engine/runtime/host_link.h"
#include "engine/runtime/host_services.h"

namespace skiff::process {
namespace {

using js::isolate;
using js::Local;
using Arguments = v8::FunctionCallbackInfo<v8::Value>;

// A process runs one script.
struct Script {
  v8::Global<v8::Context> context;
  // What the API's function returned.
  v8::Global<v8::Object> hooks;
};

Script& the_script() {
  static auto& script = *new Script;
  return script;
}

std::string text_of(Local value) { return js::to_text(value.As<v8::String>()); }

Local call_hook(std::string_view name, std::vector<Local> arguments = {}) {
  const v8::Local<v8::Context> context = the_script().context.Get(isolate());
  const v8::Local<v8::Object> hooks = the_script().hooks.Get(isolate());
  // A hook can only fail for want of stack, or because the script has broken a built-in.
  const v8::TryCatch ignored(isolate());
  Local hook;
  if (!hooks->Get(context, js::to_js_name(name)).ToLocal(&hook)) return v8::Undefined(isolate());
  return hook.As<v8::Function>()
      ->Call(context, hooks, static_cast<int>(arguments.size()), arguments.data())
      .FromMaybe(Local(v8::Undefined(isolate())));
}

void run_until_waiting() {
  Local state;
  do {
    js::perform_microtask_checkpoint();
    state = call_hook("afterJobs");
  } while (state->IsTrue());
  if (state->IsUndefined())
    runtime::notify_host("script.end", {{"error", "the script broke its own runtime"}});
}

Local reply_to_js(const Result<Json>& reply) {
  return js::to_js_string((reply ? *reply : Json{{"error", reply.error().message}}).dump());
}

// call(request): the reply, after blocking for it.
void call(const Arguments& arguments) {
  arguments.GetReturnValue().Set(
      reply_to_js(runtime::call_host_and_wait("script.call", {}, text_of(arguments[0]))));
}

// start(request, id): the hook `replied` gets the id and the reply.
void start(const Arguments& arguments) {
  struct Listener final : runtime::CallListener {
    void on_reply(Result<Json> reply) override {
      const v8::Context::Scope scope(the_script().context.Get(isolate()));
      call_hook("replied", {v8::Number::New(isolate(), id), reply_to_js(reply)});
      run_until_waiting();
    }
    double id = 0;
  };
  const auto listener = std::make_shared<Listener>();
  listener->id = arguments[1].As<v8::Number>()->Value();
  runtime::call_host(runtime::CallKind::ReplyOnly, "script.call", {}, text_of(arguments[0]), listener);
}

// notify(method, paramsJson, text)
void notify(const Arguments& arguments) {
  runtime::notify_host(text_of(arguments[0]), Json::parse(text_of(arguments[1])).value_or(Json()),
                       text_of(arguments[2]));
  runtime::flush_to_host();
}

// fulfilment(promise): [value], or undefined. Unlike then(), it leaves a rejection unhandled, and so located.
void fulfilment(const Arguments& arguments) {
  const auto promise = arguments[0].As<v8::Promise>();
  if (promise->State() != v8::Promise::kFulfilled) return;
  Local value = promise->Result();
  arguments.GetReturnValue().Set(v8::Array::New(isolate(), &value, 1));
}

Local line_of(v8::Local<v8::Message> message) {
  return v8::Integer::New(isolate(), message->GetLineNumber(js::current_context()).FromMaybe(0));
}

void track_rejection(v8::PromiseRejectMessage rejection) {
  if (rejection.GetEvent() == v8::kPromiseHandlerAddedAfterReject)
    call_hook("handled", {rejection.GetPromise()});
  if (rejection.GetEvent() != v8::kPromiseRejectWithNoHandler) return;
  const v8::Local<v8::Message> place = v8::Exception::CreateMessage(isolate(), rejection.GetValue());
  call_hook("rejected",
            {rejection.GetPromise(), rejection.GetValue(), place->GetScriptResourceName(), line_of(place)});
}

v8::MaybeLocal<v8::Value> evaluate(std::string_view name, std::string_view source, int first_line) {
  v8::ScriptOrigin origin(js::to_js_string(name), first_line - 1);
  v8::Local<v8::Script> script;
  if (!v8::Script::Compile(js::current_context(), js::to_js_string(source), &origin).ToLocal(&script))
    return {};
  return script->Run(js::current_context());
}

v8::Local<v8::Object> make_natives() {
  const v8::Local<v8::Object> natives = v8::Object::New(isolate());
  for (const auto& [name, callback] : std::to_array<std::pair<std::string_view, v8::FunctionCallback>>(
           {{"call", call}, {"start", start}, {"notify", notify}, {"fulfilment", fulfilment}}))
    js::define_property(natives, name, v8::Function::New(js::current_context(), callback).ToLocalChecked());
  return natives;
}

}  // namespace

void run_panda_script(const Json& params, std::string_view source) {
  const v8::Local<v8::Context> context = v8::Context::New(isolate());
  const v8::Context::Scope scope(context);
  the_script().context.Reset(isolate(), context);
  // The web's hooks expect a realm. With none for modules, import() rejects.
  isolate()->SetHostImportModuleDynamicallyCallback(nullptr);
  isolate()->SetPromiseRejectCallback(track_rejection);

  const auto make_api = evaluate("skiff:api", params["api"].string(), 1).ToLocalChecked().As<v8::Function>();
  std::array<Local, 2> inputs{make_natives(), js::to_js_string(params["settings"].dump())};
  const Local hooks = make_api->Call(context, context->Global(), 2, inputs.data()).ToLocalChecked();
  the_script().hooks.Reset(isolate(), hooks.As<v8::Object>());

  const v8::TryCatch caught(isolate());
  const std::string function =
      concat("(async function () {\n", source.starts_with("#!") ? "//" : "", source, "\n})");
  if (Local body; evaluate(params["settings"]["file"].string(), function, 0).ToLocal(&body))
    call_hook("run", {body});
  else
    call_hook("refuse", {caught.Exception(), line_of(caught.Message())});
  run_until_waiting();
}

}  // namespace skiff::process
