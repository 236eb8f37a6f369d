#include "host/io/async.h"

#include <gtest/gtest.h>

#include "host/io/stream.h"

namespace skiff::io {
namespace {

Task<Result<int>> never(std::shared_ptr<int> held) { co_return co_await Promise<int>(); }

Task<Result<int>> after_a_turn(int value) {
  co_await sleep(0);
  co_return value;
}

TEST(Within, GivesATimelyResult) { EXPECT_EQ(run_until_done(within(60000, {}, after_a_turn(7))), 7); }

TEST(Within, CancelsALateTask) {
  auto held = std::make_shared<int>();
  EXPECT_EQ(run_until_done(within(1, {{}, "late"}, never(held))).error().message, "late");
  EXPECT_EQ(held.use_count(), 1);
}

Task<> note_when(Promise<> promise, std::string& notes) {
  co_await promise;
  notes += "resumed";
}

TEST(Jobs, ATaskCancelledAfterItsWakeUpNeverResumes) {
  std::string notes;
  const Promise<> promise;
  Jobs jobs;
  const Jobs::Id id = jobs.start(note_when(promise, notes));
  promise.resolve();
  jobs.cancel(id);
  EXPECT_TRUE(run_until_done(after_a_turn(0)));
  EXPECT_EQ(notes, "");
}

Task<> take_turn(Semaphore& turns, char name, std::string& order) {
  const Semaphore::Permit permit = co_await turns.acquire();
  order += name;
}

TEST(Semaphore, ServesInOrderAndSkipsCancelledWaiters) {
  Semaphore turns(1);
  std::string order;
  Jobs jobs;
  auto first = std::make_optional(turns.acquire());
  jobs.start(take_turn(turns, 'a', order));
  jobs.cancel(jobs.start(take_turn(turns, 'b', order)));
  jobs.start(take_turn(turns, 'c', order));
  EXPECT_EQ(order, "");
  first.reset();
  for (int turn = 0; turn < 3; ++turn) EXPECT_TRUE(run_until_done(after_a_turn(0)));
  EXPECT_EQ(order, "ac");
}

TEST(RecordSplitter, JoinsRecordsAcrossReads) {
  RecordSplitter lines('\n');
  EXPECT_TRUE(lines.feed("on").empty());
  EXPECT_EQ(lines.feed("e\n\ntwo\nth"), (std::vector<std::string>{"one", "", "two"}));
  EXPECT_EQ(lines.take_unfinished(), "th");
}

}  // namespace
}  // namespace skiff::io
