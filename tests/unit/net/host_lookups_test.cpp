#include "host/net/host_lookups.h"

#include <gtest/gtest.h>

namespace skiff::net {
namespace {

using Outcomes = std::vector<Result<HostLookups::Turn>>;

class HostLookupsTest : public testing::Test {
 protected:
  void ask(const std::string& host) {
    jobs.start([](HostLookups& lookups, std::string name, Outcomes& outcomes) -> Task<> {
      outcomes.push_back(co_await lookups.wait_for(std::move(name)));
    }(lookups, host, outcomes));
    settle();
  }

  static void settle() {
    io::run_until_done([] -> Task<bool> {
      for (int turn = 0; turn < 8; ++turn) co_await io::sleep(0);
      co_return true;
    }());
  }

  HostLookups lookups;
  Outcomes outcomes;
  io::Jobs jobs;
};

TEST_F(HostLookupsTest, OnlyRequestsForTheSameNameWait) {
  for (const char* host : {"shop.test", "shop.test", "shop.test", "other.test"}) ask(host);
  ASSERT_EQ(outcomes.size(), 2);
  outcomes[0]->report({});
  settle();
  EXPECT_EQ(outcomes.size(), 4);
  EXPECT_TRUE(std::ranges::all_of(outcomes, [](const auto& outcome) { return outcome.has_value(); }));
}

TEST_F(HostLookupsTest, TheNextLooksWhenTheFirstIsCancelled) {
  for (int count = 0; count < 3; ++count) ask("shop.test");
  outcomes.clear();
  settle();
  EXPECT_EQ(outcomes.size(), 1);
}

TEST_F(HostLookupsTest, ThoseWhoWaitedShareAFailure) {
  for (int count = 0; count < 2; ++count) ask("shop.test");
  outcomes[0]->report(fail("no such name"));
  settle();
  ASSERT_EQ(outcomes.size(), 2);
  EXPECT_EQ(outcomes[1].error().message, "no such name");
}

}  // namespace
}  // namespace skiff::net
