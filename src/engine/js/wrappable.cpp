#include "engine/js/wrappable.h"

#include <v8-cppgc.h>

#include "engine/js/embedder.h"

namespace skiff::js {
namespace {

constexpr v8::CppHeapPointerTag wrappable_tag = v8::CppHeapPointerTag::kDefaultTag;

}  // namespace

struct Wrappable::IsolatedWrapper final : Cell {
  IsolatedWrapper(v8::Local<v8::Object> object, int world_id, Cell* rest)
      : wrapper(object), world(world_id), next(rest) {}
  void Trace(Visitor* visitor) const override { trace(visitor, wrapper, next); }

  Value wrapper;
  int world;
  Member<Cell> next;
};

void Value::Trace(Visitor* visitor) const { visitor->Trace(reference_); }

bool Wrappable::implements(const InterfaceSpec& wanted) const {
  for (const InterfaceSpec* link = &interface(); link; link = link->parent)
    if (link == &wanted) return true;
  return false;
}

v8::Local<v8::Object> Wrappable::wrapper() {
  const int world = thread_heap.has_isolated_worlds && isolate()->InContext() ? Realm::current().world() : 0;
  if (const auto existing = existing_wrapper(world); !existing.IsEmpty()) return existing;

  Realm* realm = home_realm();
  if (!realm) realm = &Realm::current();
  if (realm->world() != world) realm = &embedder().realm_for(realm->global(), world);
  if (&realm->global() == this) {
    std::ignore = realm->context();  // A global's wrapper comes with its context.
    return existing_wrapper(world);
  }

  const v8::Local<v8::Object> made = realm->new_wrapper(interface());
  attach_wrapper(made, world);
  return made;
}

v8::Local<v8::Object> Wrappable::existing_wrapper(int world) const {
  if (world == 0) return main_wrapper_.Get(isolate());
  for (const Cell* link = isolated_wrappers_; link;) {
    const auto& entry = static_cast<const IsolatedWrapper&>(*link);
    if (entry.world == world) return entry.wrapper.get().As<v8::Object>();
    link = entry.next;
  }
  return {};
}

void Wrappable::attach_wrapper(v8::Local<v8::Object> wrapper, int world) {
  if (interface().has(InterfaceSpec::Global))
    v8::Object::WrapGlobal(isolate(), wrapper, this, wrappable_tag);
  else
    v8::Object::Wrap<wrappable_tag>(isolate(), wrapper, this);
  if (world == 0)
    main_wrapper_.Reset(isolate(), wrapper);
  else
    isolated_wrappers_ = make<IsolatedWrapper>(wrapper, world, isolated_wrappers_.Get());
}

void Wrappable::Trace(Visitor* visitor) const { trace(visitor, main_wrapper_, isolated_wrappers_); }

const char* Wrappable::GetHumanReadableName() const { return interface().name; }

Wrappable* unwrap(v8::Local<v8::Value> value) {
  if (!value->IsObject() || !value.As<v8::Object>()->IsApiWrapper()) return nullptr;
  return static_cast<Wrappable*>(
      v8::Object::Unwrap<wrappable_tag, v8::Object::Wrappable>(isolate(), value.As<v8::Object>()));
}

}  // namespace skiff::js
