#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "host/io/loop.h"
#include "host/io/task.h"

namespace skiff::net {
class Network;
}

namespace skiff::browser {

enum class Engine : uint8_t { Light, Chromium };

struct Options {
  Engine engine = Engine::Light;
  // --engine auto: a session leaves the light engine when a page needs more.
  bool moves_to_chromium = false;
  int64_t viewport_width = 1920;
  int64_t viewport_height = 1080;
  // Empty: this machine's.
  std::string timezone;
  // 0 is off.
  io::Milliseconds watchdog = 30000;
  int64_t max_heap_mb = 1024;
  std::string v8_flags;
  bool require_sandbox = false;
  std::optional<std::vector<std::string>> load_resources;
  // The only files that may be opened as pages, by real path.
  std::vector<std::string> local_pages;
  // Where the light engine keeps the default context's IndexedDB and caches. Empty: in memory.
  std::string records_file;

  std::string chromium_path;
  std::string chromium_profile;
  std::string cdp_endpoint;
  bool headful = false;
};

// The path of the Chromium that these options start.
Result<std::string> find_chromium(const Options& options);

// How Skiff names itself to drivers, and to sites.
std::string product();
std::string default_user_agent();

// Neither of these may destroy the connection or the browser.
struct ClientCallbacks {
  std::function<void(std::string_view message)> on_message;
  std::function<void(const std::string& reason)> on_browser_gone;
};

// A client's line to the browser. Destroying it detaches the client's sessions.
class Connection {
 public:
  virtual ~Connection() = default;
  // The reply may arrive before this returns.
  virtual void send(std::string_view message) = 0;
};

// Either engine as a CDP endpoint with flat sessions and the LP domain. It must outlive its connections, and
// destroying it ends the processes that it started.
class Browser {
 public:
  virtual ~Browser() = default;
  virtual std::unique_ptr<Connection> connect(ClientCallbacks callbacks) = 0;
  // A browser that shares no page, cookie or storage with this one; null where that would cost a whole start.
  virtual std::unique_ptr<Browser> make_sibling() { return nullptr; }
};

// `options` and `network` must outlive the browser.
Task<Result<std::unique_ptr<Browser>>> launch(const Options& options, net::Network& network);

}  // namespace skiff::browser
