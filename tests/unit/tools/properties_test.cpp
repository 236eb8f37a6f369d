#include <gtest/gtest.h>

#include "../../fuzz/target.h"

namespace skiff::fuzz {
namespace {

TEST(Properties, Channel) { EXPECT_EQ(first_failure(channel_target(), 10000), ""); }
TEST(Properties, Cookies) { EXPECT_EQ(first_failure(cookies_target(), 2000), ""); }
TEST(Properties, Policy) { EXPECT_EQ(first_failure(policy_target(), 2000), ""); }
TEST(Properties, Receipts) { EXPECT_EQ(first_failure(receipts_target(), 1000), ""); }
TEST(Properties, Url) { EXPECT_EQ(first_failure(url_target(), 10000), ""); }

}  // namespace
}  // namespace skiff::fuzz
