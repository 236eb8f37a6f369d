#pragma once

#include "host/tools/bridge/browser_session.h"
#include "host/tools/bridge/receipts.h"

namespace skiff::tools::bridge {

// Runs workflows in fresh sessions. Each call saves a receipt and gives it, unless it refuses its arguments.
class Recorder {
 public:
  Recorder(const Launch& launch, const Receipts& receipts) : launch_(launch), receipts_(receipts) {}

  Task<Result<Json>> record(const Json& workflow, const Json& inputs, const std::string& engine) const;
  // An empty `engine` is the record's own.
  Task<Result<Json>> replay(const std::string& record_id, const Json& inputs, std::string engine) const;

 private:
  struct Run {
    const Json& workflow;
    const Json& inputs;
    std::string engine;
    // Null while recording.
    const Json* record = nullptr;
    bool outlasts_mismatch = false;
  };

  // These add the verdict and the steps to the receipt.
  Task<Result<void>> execute(const Run& run, Json& receipt) const;
  Task<> run_steps(const Run& run, const Json& actions, BrowserSession& session, Json& receipt) const;
  Task<Result<Json>> replay_on(const Run& run) const;
  Json compare(const Json& record, const Json& light, const Json& chromium) const;

  const Launch& launch_;
  const Receipts& receipts_;
};

}  // namespace skiff::tools::bridge
