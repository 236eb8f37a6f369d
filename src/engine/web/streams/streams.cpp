#include "engine/web/streams/streams.h"

#include "engine/js/from_js.h"
#include "engine/js/promise.h"
#include "engine/js/script_library.h"
#include "engine/web/streams/zlib_codec.h"

namespace skiff::web::streams {
namespace {

constexpr std::string_view script = "streams.js";

using Arguments = v8::FunctionCallbackInfo<v8::Value>;

// Each realm has its own classes, and only the one that made a stream can see inside it.
template <class... Args>
Result<js::Local> call_on(js::Local stream, std::string_view name, const Args&... args) {
  v8::Local<v8::Context> context;
  if (!stream->IsObject() || !stream.As<v8::Object>()->GetCreationContext(js::isolate()).ToLocal(&context) ||
      !js::Realm::of(context))
    return fail(JsError::Type, "the body is not a stream");
  const v8::Context::Scope scope(context);
  return js::call_script_export(script, name, stream, args...);
}

bool is_true(const Result<js::Local>& answer) { return answer && (*answer)->IsTrue(); }

// createCodec(format, compresses) gives a function from bytes, or undefined at the end, to bytes.
Result<js::Local> create_codec(const Arguments& arguments) {
  const auto codec = std::make_shared<ZlibCodec>(TRY(js::to_string(arguments[0])), arguments[1]->IsTrue());
  return js::make_function([codec](const Arguments& call) -> Result<js::Local> {
    const bool has_bytes = call[0]->IsArrayBufferView() || call[0]->IsArrayBuffer();
    return js::to_uint8_array(
        TRY(codec->process(has_bytes ? js::BufferSource{call[0].As<v8::Object>()}.bytes() : "", !has_bytes)));
  });
}

}  // namespace

Result<js::Local> from_bytes(std::string_view bytes) {
  return js::call_script_export(script, "fromBytes", js::to_uint8_array(bytes));
}
Result<js::Local> from_source(js::Local pull, js::Local cancel) {
  return js::call_script_export(script, "fromSource", pull, cancel);
}

bool is_disturbed(js::Local stream) { return is_true(call_on(stream, "isDisturbed")); }
bool is_unusable(js::Local stream) { return is_true(call_on(stream, "isUnusable")); }
void error(js::Local stream, js::Local reason) { std::ignore = call_on(stream, "error", reason); }

Result<js::Local> proxy(js::Local stream) { return call_on(stream, "proxy"); }

Result<void> read_all(js::Local stream, js::Wrappable& owner, OnRead on_done) {
  const auto report = [on_done = std::move(on_done)](const Arguments& arguments) -> Result<js::Local> {
    if (arguments[0]->IsUint8Array())
      on_done(std::string(js::BufferSource{arguments[0].As<v8::Object>()}.bytes()), {});
    else
      on_done(std::nullopt, arguments[1]);
    return js::to_js(std::monostate());
  };
  TRY(call_on(stream, "readAll", js::make_function(report, &owner)));
  return {};
}

Result<std::pair<js::Local, js::Local>> tee(js::Local stream) {
  const auto branches = TRY(js::checked(TRY(call_on(stream, "tee"))->ToObject(js::current_context())));
  return std::pair(TRY(js::get_property(branches, "0")), TRY(js::get_property(branches, "1")));
}

v8::Local<v8::Object> natives() {
  const v8::Local<v8::Object> object = v8::Object::New(js::isolate());
  js::define_property(object, "createCodec", js::make_function(create_codec));
  return object;
}

}  // namespace skiff::web::streams
