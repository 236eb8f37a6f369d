#pragma once

#include <functional>

#include "base/result.h"
#include "url/url.h"

namespace skiff::batch {

struct ListOptions {
  // "text", "csv" or "jsonl". Empty: by the file's name, or else its first line.
  std::string format;
  url::Encoding encoding;
  // Empty: the one that holds the URLs.
  std::string url_column;
};

// One row of a list.
struct Entry {
  // As it was written.
  std::string text;
  Result<url::Url> url;
  // The whole row as JSON, where it has more than a URL. It stays text so that long numbers keep their
  // digits.
  std::string fields;
};

// Gives each row that is not blank, bad ones too. Fails where the file as a whole cannot be understood.
Result<void> read_list(const std::string& path, const ListOptions& options,
                       const std::function<Result<void>(Entry)>& on_entry);

}  // namespace skiff::batch
