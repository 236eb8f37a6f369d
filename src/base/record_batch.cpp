#include "base/record_batch.h"

#include <cstdint>
#include <cstring>

namespace skiff::channel {
namespace {

constexpr uint32_t absent = UINT32_MAX;

void append_field(std::string& batch, std::optional<std::string_view> field) {
  const uint32_t size = field ? field->size() : absent;
  batch.append(reinterpret_cast<const char*>(&size), sizeof size).append(field.value_or(""));
}

Result<std::optional<std::string_view>> take_field(std::string_view& batch) {
  uint32_t size = 0;
  if (batch.size() < sizeof size) return fail("a record is cut short");
  std::memcpy(&size, batch.data(), sizeof size);
  batch.remove_prefix(sizeof size);
  if (size == absent) return std::nullopt;
  if (batch.size() < size) return fail("a record is cut short");
  return std::exchange(batch, batch.substr(size)).substr(0, size);
}

}  // namespace

void append_record(std::string& batch, const Record& record) {
  append_field(batch, record.key);
  append_field(batch, record.value);
}

Result<std::vector<Record>> parse_records(std::string_view batch) {
  std::vector<Record> records;
  while (!batch.empty()) {
    const std::optional<std::string_view> key = TRY(take_field(batch));
    if (!key) return fail("a record has no key");
    records.emplace_back(*key, TRY(take_field(batch)));
  }
  return records;
}

}  // namespace skiff::channel
