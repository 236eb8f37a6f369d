#pragma once

#include <span>
#include <string>

namespace skiff::web {

// From the kernel, so that forked tabs share no state.
void fill_with_random_bytes(std::span<char> bytes);
// A version 4 UUID.
std::string generate_uuid();

}  // namespace skiff::web
