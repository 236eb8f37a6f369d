#pragma once

#include <map>
#include <memory>
#include <string>

namespace skiff::devtools {

// Bytes that a session's client takes piece by piece with IO.read.
class Streams {
 public:
  enum class Kind : bool { Binary, Text };
  struct Stream {
    std::shared_ptr<const std::string> bytes;
    Kind kind;
    size_t position = 0;
  };

  // Gives the handle. The bytes are kept until IO.close or the session's end.
  std::string open(std::string bytes, Kind kind) {
    std::string handle = std::to_string(++last_handle_);
    by_handle.emplace(handle, Stream{std::make_shared<const std::string>(std::move(bytes)), kind});
    return handle;
  }

  std::map<std::string, Stream> by_handle;

 private:
  int last_handle_ = 0;
};

}  // namespace skiff::devtools
