#pragma once

#include "host/batch/frontier.h"
#include "host/batch/journal.h"
#include "host/batch/progress.h"
#include "host/batch/visitor.h"

namespace skiff::batch {

// Hands a job's items to the visitor as hosts become ready, and files what comes back.
class Runner {
 public:
  Runner(const Job& job, Journal& journal, Frontier& frontier, HostPacer& pacer, Visitor& visitor)
      : job_(job), journal_(journal), frontier_(frontier), pacer_(pacer), visitor_(visitor) {}

  // Until no work is left, something fails that no record can tell of, or stop() is called.
  Task<Result<void>> run();
  // What is finished gets written. Pages that are loading are left for the next run.
  void stop(Error reason);
  Tally tally() const { return {journal_.records(), journal_.errors(), frontier_.pages_left()}; }

 private:
  Task<Result<void>> dispatch();
  Task<> work_on(Item item);
  Result<void> file(const Item& item, const Outcome& outcome);
  Result<void> add_links(const Item& item, const Outcome& outcome);
  io::Milliseconds ready_time(const std::string& host);

  const Job& job_;
  Journal& journal_;
  Frontier& frontier_;
  HostPacer& pacer_;
  Visitor& visitor_;
  int64_t running_ = 0;
  std::optional<Error> stopped_;
  // An item is half filed, so the open transaction must be dropped.
  std::optional<Error> broken_;
  io::Condition changed_;
  io::Jobs visits_;
};

}  // namespace skiff::batch
