#pragma once

#include "host/browser/light/network/interception.h"
#include "host/browser/light/network/overrides.h"

namespace skiff::browser {

// The host's half of the Network, Fetch, Security and IO domains, for the sessions of a tab or of the browser
// itself: all that changes requests, and all that shows what an engine may not see.
class NetworkInspector {
 public:
  // The browser's.
  explicit NetworkInspector(net::Network& network) : network_(network) {}
  // A tab's. The browser's sessions have their say after the tab's own.
  NetworkInspector(std::shared_ptr<NetworkInspector> browsers, net::CookieJar& cookies)
      : network_(browsers->network_), cookies_(&cookies), outer_(std::move(browsers)) {}

  // Whether the method may also come in a session of the browser, and then counts for every page.
  static bool serves_browser(std::string_view method);
  // True if it has answered or will. False if the command is not its own, or the engine has a part in it too.
  bool handle(const std::string& session_id, const cdp::Envelope& command, const ClientLine::Deliver& deliver,
              std::string_view page_url);
  void detach(std::string_view session);
  // Whether any session could change or see a request.
  bool is_in_use() const { return !all_sessions().empty(); }

  Task<Result<net::Response>> fetch(Exchange exchange);
  // Makes the sessions' changes to a request, and fails if they forbid it.
  Result<void> prepare(net::PageRequest& request) const;
  std::optional<Conditions> conditions_for(const url::Url& url) const;
  // Whether a session has enabled the Network domain, and so gets emit()'s events.
  bool is_watched() const;
  void emit(std::string_view method, const Json& params) const;

 private:
  struct Session {
    Session(net::Network& network, ClientLine line)
        : client(std::move(line)), interception(network, client, streams) {}

    ClientLine client;
    BodyStreams streams;
    Overrides overrides;
    Interception interception;
    bool is_watching = false;
    io::Jobs replies;
  };
  using Sessions = std::vector<std::shared_ptr<Session>>;

  Sessions all_sessions() const;
  Task<Result<net::Response>> intercept(Exchange exchange, Sessions sessions);
  Task<Result<net::Response>> send(Exchange exchange);
  Task<Result<net::Response>> send_with_password(Exchange exchange);
  Task<Result<net::Response>> send_and_show(Exchange exchange);
  void show_request(const std::string& request_id, const net::PageRequest& sent) const;
  void show_response(const Exchange& exchange, const net::Response& response) const;

  // network_commands.cpp
  bool holds_stream(const Json& params) const {
    return !cookies_ || BodyStreams::is_handle(params["handle"].string());
  }
  std::optional<Result<Json>> answer(Session& session, std::string_view method, const Json& params,
                                     std::string_view page_url);
  std::optional<Task<Result<Json>>> answer_later(Session& session, std::string_view method,
                                                 const Json& params, std::string_view page_url);
  Task<Result<Json>> load_resource(Session& session, Json params, std::string page_url);
  Task<Result<Json>> get_content_signal(const Session& session, std::string page_url);

  net::Network& network_;
  // These two are null in the browser's.
  net::CookieJar* cookies_ = nullptr;
  std::shared_ptr<NetworkInspector> outer_;
  std::map<std::string, std::shared_ptr<Session>, std::less<>> sessions_;
  // The latest address of each frame below the main one, by id.
  std::map<std::string, std::string> frame_urls_;
  // Passwords that a client gave and an origin took, by origin.
  std::map<std::string, net::Credentials> passwords_;
};

}  // namespace skiff::browser
