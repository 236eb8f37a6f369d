#pragma once

#include <string>

namespace skiff::io {

// Its IANA name.
std::string machine_timezone();

}  // namespace skiff::io
