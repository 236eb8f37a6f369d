#pragma once

#include "engine/js/converters.h"

// What generated thunks share: checking the receiver, naming the member in errors, and returning.
namespace skiff::js {

inline const MemberSpec& called_member(const CallInfo& info) {
  return from_callback_data<MemberSpec>(info.Data());
}

// Each of these throws before it returns null or false.
Wrappable* checked_receiver(const CallInfo& info, const InterfaceSpec& interface);
bool has_arguments(const CallInfo& info, int required);
bool is_construct_call(const CallInfo& info);

template <class T>
T* receiver(const CallInfo& info) {
  return static_cast<T*>(checked_receiver(info, T::interface_spec));
}

// Throws what a converter left with mismatch(), unless it threw by itself.
void reject_argument(const CallInfo& info, int index);
bool reject_value();
void throw_from_member(const CallInfo& info, const Error& error);

template <class T>
void reply(const CallInfo& info, const T& value) {
  if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, uint32_t> || std::is_same_v<T, int32_t>)
    info.GetReturnValue().Set(value);
  else
    info.GetReturnValue().Set(to_js(value));
}

template <class T>
void reply(const CallInfo& info, const Result<T>& result) {
  if (!result) return throw_from_member(info, result.error());
  if constexpr (!std::is_void_v<T>) reply(info, *result);
}

// `(method(), Done{})` is Done for a void method and the Result for one that may fail.
struct Done {};
template <class T>
Result<void> operator,(Result<T>&& result, Done) {
  if (!result) return std::unexpected(std::move(result.error()));
  return {};
}
inline void reply(const CallInfo&, Done) {}
inline bool succeeded(Done) { return true; }
bool succeeded(const Result<void>& result);

void reply_constructed(const CallInfo& info, Wrappable* object);

template <class T>
void reply_constructed(const CallInfo& info, const Result<T*>& result) {
  result ? reply_constructed(info, *result) : throw_from_member(info, result.error());
}

// A named getter's answer; empty when the name is not supported.
template <class T>
Local supported_value(const T& value) {
  const Local converted = to_js(value);
  return converted->IsNullOrUndefined() ? Local() : converted;
}

template <class Range>
std::vector<std::string> name_list(const Range& names) {
  std::vector<std::string> list;
  for (const auto& name : names) list.emplace_back(std::string_view(name));
  return list;
}

template <class Key, class Item>
bool unpack_entry(const std::optional<std::pair<Key, Item>>& entry, Local& key, Local& value) {
  if (!entry) return false;
  key = to_js(entry->first);
  value = to_js(entry->second);
  return true;
}

// A member that returns a promise rejects it instead of throwing.
class RejectsInstead {
 public:
  explicit RejectsInstead(const CallInfo& info) : info_(info), caught_(isolate()) {}
  ~RejectsInstead();

 private:
  const CallInfo& info_;
  v8::TryCatch caught_;
};

// Callbacks that many members share.
void set_replaceable(const CallInfo& info);
void set_forwarded(const CallInfo& info);
void set_nothing(const CallInfo& info);
void default_to_json(const CallInfo& info);

// iterable<K, V>
void iterate_entries(const CallInfo& info);
void iterate_keys(const CallInfo& info);
void iterate_values(const CallInfo& info);
void iterate_for_each(const CallInfo& info);
void iterator_next(const CallInfo& info);

}  // namespace skiff::js
