#pragma once

#include "host/script/methods.h"
#include "host/tools/session.h"

namespace skiff::script {

// A session's successful tool calls, as a script that repeats them.
class Recording {
 public:
  // Runs the tool as call_tool() does, and records it.
  Task<tools::Reply> call(const tools::Tool& tool, tools::Session& session, Json arguments);

  // The calls in between are a model's answer to `prompt`.
  void begin_turn(std::string prompt);
  void end_turn();

  bool empty() const { return steps_.empty(); }
  // Scrubbed. It is to follow `earlier`, whose pages it does not declare again.
  std::string text(const tools::Secrets& secrets, std::string_view earlier = {}) const;
  // Drops the steps but remembers the pages, so that what comes next continues them.
  void drop_steps() { steps_.clear(); }

 private:
  struct Step {
    enum class Kind : uint8_t { Call, Close, Comment };

    Kind kind = Kind::Call;
    size_t page = 0;
    const Method* method = nullptr;
    Json arguments;
    std::string comment;
  };
  // Where the session is.
  struct Place {
    static Place of(const tools::Session& session);

    std::string target;
    std::string url;
    uint64_t documents = 0;
  };

  void note(const tools::Tool& tool, Json arguments, const Place& before, const Place& after);
  size_t page_for(const std::string& target);
  void add_call(size_t page, std::string_view method, Json arguments);
  void add(Step step);

  std::vector<Step> steps_;
  // Each tab's variable. A window that a page opens takes over that page's.
  std::map<std::string, size_t> pages_;
  size_t page_count_ = 0;
  // The pages that a step has loaded.
  std::set<size_t> loaded_;
  std::optional<size_t> turn_start_;
  std::string unwritten_prompt_;
};

}  // namespace skiff::script
