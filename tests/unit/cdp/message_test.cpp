#include "host/cdp/message.h"

#include <gtest/gtest.h>

namespace skiff::cdp {
namespace {

TEST(Envelope, ReadsOnlyTheTopLevel) {
  const auto envelope = Envelope::scan(
      R"( {"params": {"id":1,"text":"\\\"},\"sessionId\":\"x\\","a":[{}]}, "id" : 7,"method":"A.b","sessionId":"S"} )");
  ASSERT_TRUE(envelope);
  EXPECT_EQ(envelope->id, 7);
  EXPECT_EQ(envelope->method, "A.b");
  EXPECT_EQ(envelope->session, "S");
  EXPECT_EQ(envelope->parse_params().value()["id"].integer(), 1);
}

TEST(Envelope, RefusesWhatAParserCouldRouteElsewhere) {
  for (const char* message :
       {R"({"sessionId":"A","sessionId":"B"})", R"({"sessionId":"","sessionId":"B"})",
        R"({"session\u0049d":"A","sessionId":"B"})", R"({"id":1,"id":2})", R"({"id":"1"})",
        R"({"id":1}{"id":2})", R"({"id":1,"params":{"a":"b})", R"({"id":1,})", "[]", "{", ""})
    EXPECT_FALSE(Envelope::scan(message)) << message;
}

TEST(Errors, SurviveTheWire) {
  for (const ErrorKind kind :
       {failed, unknown_method, unknown_session, bad_params, crashed, invalid_node_id}) {
    const Error read = read_error(Json::parse(reply(1, fail(kind, "why"), "S")).value()["error"]);
    EXPECT_EQ(read.kind, kind);
    EXPECT_EQ(read.message, "why");
  }
}

}  // namespace
}  // namespace skiff::cdp
