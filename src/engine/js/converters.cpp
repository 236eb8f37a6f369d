#include "engine/js/converters.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/js/promise.h"

namespace skiff::js::idl {
namespace {

thread_local std::string pending_mismatch;

bool get(Local object, Local key, Local& out) {
  return object.As<v8::Object>()->Get(current_context(), key).ToLocal(&out);
}

bool call(Local function, Local receiver, Local& out) {
  if (!function->IsFunction()) return mismatch("is not iterable");
  return function.As<v8::Function>()->Call(current_context(), receiver, 0, nullptr).ToLocal(&out);
}

int find(std::span<const Alternative> alternatives, std::initializer_list<Category> by_preference) {
  for (const Category category : by_preference)
    for (size_t i = 0; i < alternatives.size(); ++i)
      if (alternatives[i].category == category) return static_cast<int>(i);
  return -1;
}

}  // namespace

bool mismatch(std::string reason) {
  pending_mismatch = std::move(reason);
  return false;
}

bool mismatch_type(std::string_view type_name) {
  return mismatch(concat("is not of type '", type_name, "'"));
}

bool mismatch_member(std::string_view name) {
  return !pending_mismatch.empty() && mismatch(concat("has a member '", name, "' that ", pending_mismatch));
}

std::string take_mismatch() { return std::exchange(pending_mismatch, {}); }

// https://webidl.spec.whatwg.org/#js-union
int choose(Local value, std::span<const Alternative> alternatives) {
  using enum Category;
  for (size_t i = 0; i < alternatives.size(); ++i)
    if (alternatives[i].matches && alternatives[i].matches(value)) return static_cast<int>(i);

  int chosen = -1;
  if (value->IsUndefined()) {
    chosen = find(alternatives, {Undefined, Null, Dictionary});
  } else if (value->IsNull()) {
    chosen = find(alternatives, {Null, Dictionary});
  } else if (value->IsBoolean()) {
    chosen = find(alternatives, {Boolean});
  } else if (value->IsNumber()) {
    chosen = find(alternatives, {Number});
  } else if (value->IsObject()) {
    if (value->IsFunction()) chosen = find(alternatives, {Function});
    if (const int sequence = find(alternatives, {Sequence}); chosen < 0 && sequence >= 0) {
      Local method;
      if (!get(value, v8::Symbol::GetIterator(isolate()), method)) return -1;
      if (!method->IsNullOrUndefined()) return sequence;
    }
    if (chosen < 0) chosen = find(alternatives, {Dictionary, Object});
  }
  if (chosen < 0) chosen = find(alternatives, {String, Number, Boolean});
  if (chosen < 0) mismatch("is not of an accepted type");
  return chosen;
}

bool Object::convert(Local value, Type& out) {
  if (!value->IsObject()) return mismatch_type("object");
  out = value.As<v8::Object>();
  return true;
}

bool Promise::convert(Local value, Type& out) {
  out = value->IsPromise() ? value : to_js(resolved_promise(value));
  return true;
}

// https://webidl.spec.whatwg.org/#abstract-opdef-converttoint
bool convert_integer(Local value, Range range, double min, double max, uint64_t& bits) {
  if (range == Range::Wrap && value->IsInt32()) {
    bits = static_cast<uint64_t>(int64_t{value.As<v8::Int32>()->Value()});
    return true;
  }
  double number = 0;
  if (!convert_double(value, range == Range::Enforce, number)) return false;
  constexpr double largest_exact = 0x1p53 - 1;
  min = std::max(min, -largest_exact);
  max = std::min(max, largest_exact);
  if (range == Range::Clamp && !std::isnan(number)) number = std::nearbyint(std::clamp(number, min, max));
  number = std::isfinite(number) ? std::trunc(number) : 0;
  if (range == Range::Enforce && (number < min || number > max)) return mismatch("is out of range");
  const auto magnitude = static_cast<uint64_t>(std::fmod(std::abs(number), 0x1p64));
  bits = number < 0 ? 0 - magnitude : magnitude;
  return true;
}

bool convert_double(Local value, bool must_be_finite, double& out) {
  if (value->IsNumber())
    out = value.As<v8::Number>()->Value();
  else if (!value->NumberValue(current_context()).To(&out))
    return false;
  return !must_be_finite || std::isfinite(out) || mismatch("is not a finite number");
}

bool convert_string(Local value, Text text, std::string& out) {
  v8::Local<v8::String> string;
  if (value->IsString())
    string = value.As<v8::String>();
  else if (!value->ToString(current_context()).ToLocal(&string))
    return false;
  if (text == Text::Bytes && !string->ContainsOnlyOneByte()) return mismatch("has a character above U+00FF");
  out = text == Text::Scalars ? to_scalar_values(to_text(string)) : to_text(string);
  return true;
}

bool convert_enum(Local value, std::string_view values, std::string& out) {
  if (!convert_string(value, Text::Any, out)) return false;
  if (!out.contains('\n') && values.contains(concat('\n', out, '\n'))) return true;
  return mismatch(
      concat("('", out, "') is not a valid enum value of type ", values.substr(0, values.find('\n'))));
}

Wrappable* convert_interface(Local value, const InterfaceSpec& interface) {
  Wrappable* object = unwrap(value);
  if (object && object->implements(interface)) return object;
  mismatch_type(interface.name);
  return nullptr;
}

bool convert_callback(Local value, const char* operation, Callback*& out) {
  if (operation ? !value->IsObject() : !value->IsFunction())
    return mismatch_type(operation ? "Object" : "Function");
  out = make<Callback>(value.As<v8::Object>(), operation);
  return true;
}

bool check_dictionary(Local value, std::string_view type_name) {
  return value->IsObject() || value->IsNullOrUndefined() || mismatch_type(type_name);
}

bool read_member(Local dictionary, std::string_view name, Local& out) {
  out = v8::Undefined(isolate());
  return !dictionary->IsObject() || get(dictionary, to_js_name(name), out);
}

void write_member(v8::Local<v8::Object> dictionary, std::string_view name, Local value,
                  bool is_always_present) {
  if (is_always_present || !value->IsNullOrUndefined()) define_property(dictionary, name, value);
}

bool for_each_item(Local iterable, const std::function<bool(Local)>& take) {
  if (!iterable->IsObject()) return mismatch("cannot be converted to a sequence");
  Local method;
  Local iterator;
  Local next;
  if (!get(iterable, v8::Symbol::GetIterator(isolate()), method) || !call(method, iterable, iterator))
    return false;
  if (!iterator->IsObject()) return mismatch("is not iterable");
  if (!get(iterator, to_js_name("next"), next)) return false;
  const Local done_name = to_js_name("done");
  const Local value_name = to_js_name("value");
  for (;;) {
    Local step;
    Local done;
    Local item;
    if (!call(next, iterator, step)) return false;
    if (!step->IsObject()) return mismatch("is not iterable");
    if (!get(step, done_name, done)) return false;
    if (done->BooleanValue(isolate())) return true;
    if (!get(step, value_name, item) || !take(item)) return false;
  }
}

bool for_each_entry(Local record, const std::function<bool(Local, Local)>& take) {
  if (!record->IsObject()) return mismatch_type("object");
  const auto object = record.As<v8::Object>();
  v8::Local<v8::Array> keys;
  if (!object
           ->GetOwnPropertyNames(current_context(), v8::ALL_PROPERTIES,
                                 v8::KeyConversionMode::kConvertToString)
           .ToLocal(&keys))
    return false;
  for (uint32_t i = 0; i < keys->Length(); ++i) {
    Local key;
    Local descriptor;
    Local enumerable;
    Local item;
    if (!get(keys, to_js(i), key) ||
        !object->GetOwnPropertyDescriptor(current_context(), key.As<v8::Name>()).ToLocal(&descriptor) ||
        !read_member(descriptor, "enumerable", enumerable))
      return false;
    if (enumerable->IsTrue() && (!get(object, key, item) || !take(key, item))) return false;
  }
  return true;
}

}  // namespace skiff::js::idl
