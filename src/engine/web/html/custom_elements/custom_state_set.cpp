#include "engine/web/html/custom_elements/custom_state_set.h"

#include "engine/js/from_js.h"

namespace skiff::web {

CustomStateSet::CustomStateSet(Element& element) : element_(&element), mirror_(v8::Set::New(js::isolate())) {}

CustomStateSet& CustomStateSet::add(const std::string& state) {
  if (has(state) || mirror()->Add(js::current_context(), js::to_js(state)).IsEmpty()) return *this;
  states_.push_back(state);
  element_->notify_state_changed();
  return *this;
}

bool CustomStateSet::delete_(const std::string& state) {
  if (std::erase(states_, state) == 0) return false;
  element_->notify_state_changed();
  return mirror()->Delete(js::current_context(), js::to_js(state)).IsJust();
}

void CustomStateSet::clear() {
  states_.clear();
  mirror()->Clear();
  element_->notify_state_changed();
}

Result<js::Local> CustomStateSet::iterate(std::string_view method) const {
  const js::Local function = TRY(js::get_property(mirror(), method));
  if (!function->IsFunction()) return fail(JsError::Type, "the page has removed Set's iterators");
  return js::checked(function.As<v8::Function>()->Call(js::current_context(), mirror(), 0, nullptr));
}

Result<void> CustomStateSet::for_each(const js::Callback* callback, js::Local receiver) {
  for (const std::string& state : std::vector(states_))
    if (has(state)) TRY(callback->call(receiver, state, state, this));
  return {};
}

void CustomStateSet::Trace(js::Visitor* visitor) const {
  js::trace(visitor, element_, mirror_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
