#pragma once

#include "base/json.h"
#include "host/browser/browser.h"
#include "host/io/log.h"
#include "host/net/options.h"
#include "host/serve/driver_server_options.h"
#include "host/tools/secrets.h"

namespace skiff::cli {

struct FetchSettings {
  // Empty: the page is loaded, and not read.
  std::string format = "markdown";
  std::optional<std::string> selector;
  int64_t max_bytes = 0;
  Json strip = Json::object();
  bool with_base = false;
  bool with_frames = false;
  bool json = false;
  std::string wait_until;
  std::optional<std::string> wait_selector;
  std::optional<std::string> wait_script;
  io::Milliseconds wait_time = 5000;
  io::Milliseconds terminate_time = 0;
  std::vector<std::string> injected_scripts;
  bool fail_on_http_error = false;
};

struct McpSettings {
  // Absent: stdio.
  std::optional<int> port;
  // Absent: no CDP.
  std::optional<int> cdp_port;
  serve::Access access;
  int64_t max_sessions = 256;
  int64_t session_timeout_seconds = 0;
  int64_t drain_seconds = 0;
  bool serves_metrics = true;
  std::string tool_set = "default";
  std::string page_format = "markdown";
  bool allows_credential_entry = false;
};

// An empty text is a flag that was not given.
struct AgentSettings {
  std::string task;
  std::string save_path;
  std::vector<std::string> attachments;
  std::string url;
  std::string provider;
  std::string model;
  std::string base_url;
  std::string system_prompt;
  std::string effort;
  std::string verbosity;
  std::string search_engine;
  bool lists_models = false;
  bool has_no_model = false;
};

struct BatchSettings;

// What a command line says.
struct Settings {
  std::vector<std::string> operands;
  std::set<std::string, std::less<>> given_flags;
  browser::Options browser;
  net::Options network;
  log::Settings log;
  tools::Secrets secrets;
  bool fast_clock = true;
  std::string cookie_file;
  std::string cookie_jar;
  std::string profile_folder;
  std::string download_folder;
  serve::DriverServerOptions serve;
  FetchSettings fetch;
  McpSettings mcp;
  AgentSettings agent;
  // 0 is none.
  int64_t owner_pid = 0;
  std::shared_ptr<BatchSettings> batch;
  bool prints_types = false;
  std::string output_file;
};

}  // namespace skiff::cli
