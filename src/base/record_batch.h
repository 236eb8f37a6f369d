#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

// How stored records cross the channel.
namespace skiff::channel {

struct Record {
  std::string_view key;
  // Nothing deletes the record.
  std::optional<std::string_view> value;
};

void append_record(std::string& batch, const Record& record);
// The records point into `batch`.
Result<std::vector<Record>> parse_records(std::string_view batch);

}  // namespace skiff::channel
