#pragma once

#include "base/json.h"
#include "host/io/async.h"
#include "host/net/message.h"

namespace skiff::browser {

// A context's downloads. They belong to the host, so they outlast the tab that began them.
class Downloads {
 public:
  using EventHandler = std::function<void(std::string_view method, const Json& params)>;

  // From now on each is saved in the folder under its id. With no folder there are none.
  void save_in(std::string folder, EventHandler on_event);
  // Whether this answer to a navigation is a file to keep rather than a page to show.
  bool wants(const net::Response& response) const;
  // Takes the response's body. `link_name` is what a link's `download` attribute suggests.
  void begin(const std::string& frame, const std::string& url, net::Response& response,
             std::string_view link_name = {});

 private:
  Task<> run(std::string id, std::unique_ptr<net::Body> body);

  std::string folder_;
  EventHandler on_event_;
  io::Jobs jobs_;
};

// https://www.rfc-editor.org/rfc/rfc6266
std::string suggested_file_name(std::string_view content_disposition, const url::Url& url,
                                std::string_view link_name);

}  // namespace skiff::browser
