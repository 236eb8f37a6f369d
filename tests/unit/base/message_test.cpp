#include <gtest/gtest.h>

#include "base/channel.h"
#include "base/json.h"

namespace skiff {

TEST(Json, RoundTripsInOrder) {
  const std::string text = R"({"b":[1,2.5,null,true],"a":{"s":"line\n\"é\""}})";
  EXPECT_EQ(Json::parse(text).value().dump(), text);
  EXPECT_EQ(Json("\xED\xA0\x80 \xFF").dump(), "\"\\ud800 \uFFFD\"");
}

TEST(Json, MissingValuesReadAsEmpty) {
  const Json value{{"id", 7}, {"tags", Json::Array{"a", "b"}}};
  EXPECT_EQ(value["tags"].at(1).string(), "b");
  EXPECT_EQ(value["id"]["deeper"].integer(-1), -1);
  EXPECT_EQ(value["id"].string(), "");
}

TEST(Json, ErrorsNameThePlace) {
  EXPECT_TRUE(Json::parse("[1,]").error().message.starts_with("invalid JSON at byte 3"));
  EXPECT_FALSE(Json::parse("{} x"));
  EXPECT_FALSE(Json::parse(std::string(5000, '[')));
}

TEST(Channel, ReassemblesMessagesFromSingleBytes) {
  std::string wire;
  channel::encode(wire, channel::Type::Call, 9, "{}", "body");
  channel::Decoder decoder;
  for (const char byte : wire) {
    EXPECT_FALSE(decoder.next().value());
    decoder.feed({&byte, 1});
  }
  const channel::Message message = decoder.next().value().value_or(channel::Message{});
  EXPECT_EQ(message.id, 9U);
  EXPECT_EQ(message.json, "{}");
  EXPECT_EQ(message.bytes, "body");
}

TEST(Channel, RefusesGarbage) {
  channel::Decoder decoder;
  decoder.feed(std::string(16, '\xFF'));
  EXPECT_FALSE(decoder.next());
}

}  // namespace skiff
