#include "engine/js/call.h"

// https://webidl.spec.whatwg.org/#js-default-iterator-object
namespace skiff::js {
namespace {

enum class Part : uint8_t { Entries, Keys, Values };

class PairIterator final : public Wrappable {
 public:
  PairIterator(const InterfaceSpec& iterable, Wrappable& target, Part part)
      : iterable_(iterable), target_(&target), part_(part) {}

  const InterfaceSpec& interface() const override { return *iterable_.iterator; }

  // Empty at the end.
  Local next() {
    Local key;
    Local value;
    if (!iterable_.entry_at(*target_, index_, key, value)) return {};
    ++index_;
    if (part_ == Part::Entries) return to_js(std::array{key, value});
    return part_ == Part::Keys ? key : value;
  }

  void Trace(Visitor* visitor) const override {
    trace(visitor, target_);
    Wrappable::Trace(visitor);
  }

 private:
  const InterfaceSpec& iterable_;
  Member<Wrappable> target_;
  Part part_;
  size_t index_ = 0;
};

void iterate(const CallInfo& info, Part part) {
  const InterfaceSpec& iterable = *called_member(info).owner;
  if (Wrappable* target = checked_receiver(info, iterable))
    reply(info, make<PairIterator>(iterable, *target, part));
}

}  // namespace

void iterate_entries(const CallInfo& info) { iterate(info, Part::Entries); }
void iterate_keys(const CallInfo& info) { iterate(info, Part::Keys); }
void iterate_values(const CallInfo& info) { iterate(info, Part::Values); }

void iterate_for_each(const CallInfo& info) {
  const InterfaceSpec& iterable = *called_member(info).owner;
  Wrappable* target = checked_receiver(info, iterable);
  if (!target || !has_arguments(info, 1)) return;
  Callback* callback = nullptr;
  if (!idl::Function::convert(info[0], callback)) return reject_argument(info, 0);
  Local key;
  Local value;
  for (size_t index = 0; iterable.entry_at(*target, index, key, value); ++index)
    if (!callback->call(info[1], value, key, info.This())) return;
}

void iterator_next(const CallInfo& info) {
  auto* iterator = static_cast<PairIterator*>(checked_receiver(info, *called_member(info).owner));
  if (!iterator) return;
  const Local value = iterator->next();
  const v8::Local<v8::Object> step = v8::Object::New(isolate());
  define_property(step, "value", to_js(value));
  define_property(step, "done", to_js(value.IsEmpty()));
  reply(info, step);
}

}  // namespace skiff::js
