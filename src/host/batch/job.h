#pragma once

#include "host/batch/host_pacer.h"
#include "host/batch/input/list.h"
#include "host/script/runner.h"

namespace skiff::batch {

struct LoadedPage {
  // LP.getPageStatus, when a response came.
  Json status;
  // Null when the job dumps nothing.
  Json content;
  std::optional<Error> error;
};

// What to do, and how fast.
struct Job {
  // Lists, "-" for standard input, and URLs.
  std::vector<std::string> inputs;
  ListOptions list;
  std::vector<std::string> sitemaps;
  // How many links to follow from a page of the input or of a sitemap.
  int64_t depth = 0;
  // If there are any, a URL that is found must match one.
  std::vector<std::string> patterns;

  // Loads a page in a fresh tab, waits for it and dumps it.
  std::function<Task<LoadedPage>(driver::Tab& tab, std::string url)> load_page;
  // What shapes that dump, by flag.
  Json dump_identity = Json::object();
  std::optional<script::Source> script;
  io::Milliseconds script_time = 120000;
  bool lists_links = false;
  bool shares_session = false;

  // Empty: standard output.
  std::string output;
  int64_t concurrency = 1;
  Pace pace;
  int64_t retries = 2;
  io::Milliseconds retry_delay = 1000;
};

}  // namespace skiff::batch
