#include <gtest/gtest.h>

#include "base/channel.h"
#include "base/json.h"

namespace skiff {
namespace {

TEST(Limits, JsonNestsAThousandDeep) {
  const auto nested = [](size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
  EXPECT_EQ(Json::parse(nested(1000)).value().dump(), nested(1000));
  for (const size_t depth : {1001, 1000000})
    EXPECT_TRUE(Json::parse(nested(depth)).error_or(Error()).message.ends_with("too deep"));
}

TEST(Limits, AMessageIsRefusedByItsHeader) {
  const std::array<uint32_t, 4> header{0, 0, channel::max_message_bytes, 1};
  channel::Decoder decoder;
  decoder.feed({reinterpret_cast<const char*>(header.data()), sizeof header});
  EXPECT_EQ(decoder.next().error_or(Error()).message, "a message of 536870913 bytes is over the limit");
}

}  // namespace
}  // namespace skiff
