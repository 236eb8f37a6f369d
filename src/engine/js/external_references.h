#pragma once

#include <cstdint>
#include <vector>

namespace skiff::js {

// Collects the addresses that V8 must be told of to save or load a snapshot.
struct ExternalReferences {
  template <class... Pointers>
  void add(Pointers... pointers) {
    for (const intptr_t address : {reinterpret_cast<intptr_t>(pointers)...})
      if (address != 0) addresses.push_back(address);
  }

  std::vector<intptr_t> addresses;
};

}  // namespace skiff::js
