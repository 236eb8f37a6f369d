#include "host/store/record_store.h"

#include <gtest/gtest.h>

#include "base/strings.h"

namespace skiff::store {
namespace {

Error write(RecordStore& store, int origin, size_t mebibytes) {
  const std::string value(1U << 20U, 'a');
  std::vector<std::string> keys;
  while (keys.size() < mebibytes) keys.push_back(concat(keys.size()));
  std::vector<channel::Record> changes;
  for (const std::string& key : keys) changes.emplace_back(key, value);
  return store.write({concat("http://", origin, ".test"), "caches", "a"}, "", changes).error_or(Error());
}

TEST(RecordStore, KeepsToTheQuotaOfAnOrigin) {
  RecordStore store;
  EXPECT_EQ(write(store, 0, 257).message, "http://0.test may store 256 MiB");
  EXPECT_TRUE(store.list("http://0.test", "caches")->empty());
  EXPECT_EQ(write(store, 0, 1).message, "");
}

TEST(RecordStore, KeepsAtMostAGibibyteInMemory) {
  if (!std::getenv("SKIFF_TEST_HEAVY")) GTEST_SKIP() << "SKIFF_TEST_HEAVY is not set";
  RecordStore store;
  for (int origin = 0; origin < 5; ++origin) ASSERT_EQ(write(store, origin, 200).message, "");
  EXPECT_EQ(write(store, 5, 200).kind.name, "QuotaExceededError");
  EXPECT_EQ(store.list("http://4.test", "caches")->size(), 1U);
}

}  // namespace
}  // namespace skiff::store
