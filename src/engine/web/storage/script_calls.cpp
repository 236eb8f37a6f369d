#include "engine/web/storage/script_calls.h"

#include "base/channel.h"
#include "base/record_batch.h"
#include "engine/js/from_js.h"
#include "engine/js/script_scope.h"
#include "engine/runtime/host_services.h"
#include "engine/web/storage/storage.h"

namespace skiff::web {
namespace {

// From and to an array in which keys and values alternate.
Result<std::string> to_batch(js::Local records) {
  std::string batch;
  if (!records->IsArray()) return batch;
  const v8::Local<v8::Array> array = records.As<v8::Array>();
  for (uint32_t i = 0; i + 1 < array->Length(); i += 2) {
    const std::string key = TRY(js::to_string(TRY(js::checked(array->Get(js::current_context(), i)))));
    const js::Local value = TRY(js::checked(array->Get(js::current_context(), i + 1)));
    std::optional<std::string> bytes;
    if (!value->IsUndefined()) bytes = TRY(from_byte_string(value));
    channel::append_record(batch, {key, bytes});
    if (batch.size() > channel::max_message_bytes / 2)
      return fail(DomError::QuotaExceeded, "It is too much to store.");
  }
  return batch;
}

Result<js::Local> from_batch(std::string_view batch) {
  v8::LocalVector<v8::Value> items(js::isolate());
  for (const auto& [key, value] : TRY(channel::parse_records(batch))) {
    items.push_back(js::to_js(key));
    items.push_back(TRY(to_byte_string(value.value_or(""))));
  }
  return v8::Array::New(js::isolate(), items.data(), items.size());
}

// The page is busy until the host has answered, but not while it holds or awaits a lock.
class ScriptCall final : public runtime::CallListener {
 public:
  enum class Kind : uint8_t { Plain, Read, Lock };

  ScriptCall(GlobalScope& global, js::Callback* steps, Kind kind)
      : global_(&global), steps_(steps), kind_(kind) {
    runtime::EventLoop::current().begin_outside_work();
  }
  ~ScriptCall() override {
    end_work();
    global_->forget_deactivation(this);
  }

 private:
  void on_reply(Result<Json> reply) override {
    reply_ = std::move(reply);
    if (kind_ != Kind::Read || !reply_) answer();
  }

  void on_data(std::string bytes) override {
    if (kind_ == Kind::Read) return void(batch_ = std::move(bytes));
    const js::RealmScope realm(steps_->realm());
    std::array arguments{js::to_js(nullptr), js::to_js(Json{{"news", bytes}}.dump())};
    run_steps(*steps_, arguments);
  }

  void on_end(Result<void>) override {
    if (kind_ == Kind::Read) answer();
  }

  void answer() {
    end_work();
    const js::RealmScope realm(steps_->realm());
    std::array arguments{js::to_js(nullptr), js::to_js(reply_.value_or(Json::object()).dump()),
                         from_batch(std::exchange(batch_, {})).value_or(js::to_js(nullptr))};
    if (!reply_) {
      const ErrorKind kind = reply_.error().kind;
      arguments[0] = js::to_exception({kind.name.empty() ? DomError::Unknown : kind, reply_.error().message});
    }
    run_steps(*steps_, arguments);
  }

  void end_work() {
    if (std::exchange(is_awaited_, false)) runtime::EventLoop::current().end_outside_work();
  }

  js::Persistent<GlobalScope> global_;
  js::Persistent<js::Callback> steps_;
  Kind kind_;
  Result<Json> reply_;
  std::string batch_;
  bool is_awaited_ = true;
};

}  // namespace

Result<js::Local> call_for_script(const v8::FunctionCallbackInfo<v8::Value>& arguments) {
  using enum ScriptCall::Kind;
  GlobalScope& global = GlobalScope::current();
  const std::string method = TRY(js::to_string(arguments[0]));
  if (!method.starts_with("records.") && !method.starts_with("locks."))
    return fail(JsError::Type, "No such service");
  Json params = TRY(Json::parse(TRY(js::to_string(arguments[1]))));
  params.set("origin", TRY(storage_origin(global))).set("partition", storage_partition(global));
  js::Callback* steps = TRY(to_steps(arguments[2]));
  const std::string batch = TRY(to_batch(arguments[3]));
  if (!global.is_active()) return js::to_js(0);

  const ScriptCall::Kind kind = method == "records.read" ? Read : method == "locks.request" ? Lock : Plain;
  const auto listener = std::make_shared<ScriptCall>(global, steps, kind);
  const runtime::CallId id =
      runtime::call_host(kind == Plain ? runtime::CallKind::ReplyOnly : runtime::CallKind::Stream, method,
                         std::move(params), batch, listener);
  global.on_deactivation(listener.get(), [id] { runtime::cancel_call(id); });
  return js::to_js(id);
}

Result<js::Callback*> to_steps(js::Local function) {
  if (!function->IsFunction()) return fail(JsError::Type, "The steps are not a function.");
  return js::make<js::Callback>(function.As<v8::Object>());
}

void run_steps(const js::Callback& steps, std::span<js::Local> arguments) {
  const js::RealmScope realm(steps.realm());
  const v8::TryCatch caught(js::isolate());
  const auto result =
      steps.object().As<v8::Function>()->Call(js::current_context(), v8::Undefined(js::isolate()),
                                              static_cast<int>(arguments.size()), arguments.data());
  if (result.IsEmpty()) js::report_exception(caught);
}

Result<js::Local> to_byte_string(std::string_view bytes) {
  if (bytes.size() > v8::String::kMaxLength) return fail(DomError::QuotaExceeded, "It is too much to store.");
  return js::checked(v8::String::NewFromOneByte(js::isolate(), reinterpret_cast<const uint8_t*>(bytes.data()),
                                                v8::NewStringType::kNormal, static_cast<int>(bytes.size())));
}

Result<std::string> from_byte_string(js::Local string) {
  if (!string->IsString()) return fail(JsError::Type, "The bytes are not a string.");
  std::string bytes(string.As<v8::String>()->Length(), '\0');
  string.As<v8::String>()->WriteOneByteV2(js::isolate(), 0, bytes.size(),
                                          reinterpret_cast<uint8_t*>(bytes.data()));
  return bytes;
}

}  // namespace skiff::web
