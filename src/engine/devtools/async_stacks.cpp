#include "engine/devtools/async_stacks.h"

#include <set>

#include "engine/devtools/stack_trace.h"
#include "engine/js/async_origin.h"
#include "engine/js/from_js.h"
#include "engine/js/realm.h"

namespace skiff::devtools {
namespace {

using js::AsyncOrigin;

constexpr int64_t max_depth = 32;

std::multiset<int>& depths() {
  static auto& all = *new std::multiset<int>;
  return all;
}

// As JSON text, which a promise can hold as a plain string.
std::string capture(std::string_view description) {
  const v8::HandleScope handles(js::isolate());
  Json stack = describe_stack(StackCapture::current_stack());
  if (stack.is_null()) return AsyncOrigin::current;
  stack.set("description", description);
  if (Json parent = AsyncStacks::parent(); !parent.is_null()) stack.set("parent", std::move(parent));
  Json* oldest = &stack;
  for (int step = 1; oldest && step < *depths().rbegin(); ++step) oldest = oldest->find("parent");
  if (oldest) oldest->take("parent");
  return stack.dump();
}

void follow_promise(v8::PromiseHookType type, v8::Local<v8::Promise> promise, js::Local parent) {
  if (type == v8::PromiseHookType::kAfter) AsyncOrigin::current.clear();
  if (!js::isolate()->InContext()) return;
  const v8::Local<v8::Private> key = v8::Private::ForApi(js::isolate(), js::to_js_name("skiff#origin"));
  if (type == v8::PromiseHookType::kInit && parent->IsPromise())
    promise->SetPrivate(js::current_context(), key, js::to_js(capture("Promise.then"))).IsJust();
  if (js::Local origin; type == v8::PromiseHookType::kBefore &&
                        promise->GetPrivate(js::current_context(), key).ToLocal(&origin))
    AsyncOrigin::current = origin->IsString() ? js::to_text(origin.As<v8::String>()) : "";
}

}  // namespace

AsyncStacks::AsyncStacks(int64_t depth) : depth_(static_cast<int>(std::min(depth, max_depth))) {
  depths().insert(depth_);
  AsyncOrigin::capturer = capture;
  js::isolate()->SetPromiseHook(follow_promise);
}

AsyncStacks::~AsyncStacks() {
  depths().erase(depths().find(depth_));
  if (!depths().empty()) return;
  AsyncOrigin::capturer = nullptr;
  AsyncOrigin::current.clear();
  js::isolate()->SetPromiseHook(nullptr);
}

Json AsyncStacks::parent() {
  return AsyncOrigin::current.empty() ? Json() : Json::parse(AsyncOrigin::current).value_or(Json());
}

}  // namespace skiff::devtools
