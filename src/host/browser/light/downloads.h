#pragma once

#include "base/json.h"
#include "host/io/async.h"
#include "host/net/message.h"

namespace skiff::browser {

// A context's downloads. They belong to the host, so they outlast the tab that began them.
class Downloads {
 public:
  struct Rule {
    // The session that it ends with.
    std::string owner;
    // Empty refuses them.
    std::string folder;
    // Otherwise a file gets its suggested name, with a number if that is taken.
    bool names_by_id = false;
  };

  // The latest rule holds. With none there are no downloads.
  void add_rule(Rule rule) { rules_.push_back(std::move(rule)); }
  void forget_rule_of(const std::string& owner);
  // False if there never was such a download.
  bool cancel(const std::string& id);
  // Whether this answer to a navigation is a file to keep rather than a page to show.
  bool wants(const net::Response& response) const;
  // Takes the response's body. `link_name` is what a link's `download` attribute suggests.
  void begin(const std::string& frame, const std::string& url, net::Response& response,
             std::string_view link_name = {});

  // `event` is one of CDP's, without its domain.
  std::function<void(const std::string& frame, std::string_view event, Json params)> on_event;

 private:
  struct Transfer {
    std::string id;
    std::string frame;
    int64_t total_bytes = 0;
    int64_t received_bytes = 0;
    io::Promise<> cancelled;
  };

  Task<> run(Transfer transfer, Rule rule, std::string name, std::unique_ptr<net::Body> body);
  Task<Result<std::string>> save(Transfer& transfer, const Rule& rule, const std::string& name,
                                 net::Body& body);
  void report(const Transfer& transfer, std::string_view state, const std::string& path = {}) const;

  std::vector<Rule> rules_;
  std::map<std::string, io::Promise<>> cancellations_;
  io::Jobs jobs_;
};

// https://www.rfc-editor.org/rfc/rfc6266
std::string suggested_file_name(std::string_view content_disposition, const url::Url& url,
                                std::string_view link_name);

}  // namespace skiff::browser
