#pragma once

#include <utility>
#include <vector>

#include "engine/js/wrappable.h"

namespace skiff::web {

// State that a feature keeps on a node, a document or a global without their headers knowing of it.
// A supplement is any collected class; it is made on first use, from its owner if it takes one.
class Supplements {
 public:
  template <class T>
  T* find() const {
    for (const Entry& entry : entries_) {
      if (entry.key != &key_of<T>) continue;
      if constexpr (std::is_base_of_v<js::Cell, T>)
        return static_cast<T*>(entry.cell.Get());
      else
        return static_cast<T*>(entry.wrappable.Get());
    }
    return nullptr;
  }

  template <class T, class Owner>
  T& get(Owner& owner) {
    if (T* existing = find<T>()) return *existing;
    T* made = nullptr;
    if constexpr (std::is_constructible_v<T, Owner&>)
      made = js::make<T>(owner);
    else
      made = js::make<T>();
    if constexpr (std::is_base_of_v<js::Cell, T>)
      entries_.push_back({&key_of<T>, made, nullptr});
    else
      entries_.push_back({&key_of<T>, nullptr, made});
    return *made;
  }

  void Trace(js::Visitor* visitor) const { js::trace(visitor, entries_); }

 private:
  template <class T>
  static inline char key_of = 0;

  struct Entry {
    const void* key;
    js::Member<js::Cell> cell;
    js::Member<js::Wrappable> wrappable;

    void Trace(js::Visitor* visitor) const { js::trace(visitor, cell, wrappable); }
  };

  std::vector<Entry> entries_;
};

}  // namespace skiff::web
