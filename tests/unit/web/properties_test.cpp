#include <gtest/gtest.h>

#include "../../fuzz/target.h"

namespace skiff::fuzz {
namespace {

TEST(Properties, Css) { EXPECT_EQ(first_failure(css_target(), 5000), ""); }
TEST(Properties, Html) { EXPECT_EQ(first_failure(html_target(), 3000), ""); }

}  // namespace
}  // namespace skiff::fuzz
