#pragma once

#include "host/browser/light/network/body_streams.h"
#include "host/browser/light/network/client_line.h"
#include "host/browser/light/network/request_pattern.h"

namespace skiff::browser {

// One session's Fetch domain. It lives in the host, so it also holds the requests of workers, and answers
// while a page is blocked on a synchronous one.
class Interception {
 public:
  // Takes a request the rest of its way.
  using Send = std::function<Task<Result<net::Response>>(Exchange exchange)>;

  Interception(net::Network& network, const ClientLine& client, BodyStreams& streams)
      : network_(network), client_(client), streams_(streams) {}

  // Nothing for a method that is not the domain's, and for getResponseBody.
  std::optional<Result<Json>> handle(std::string_view method, const Json& params);
  Task<Result<Json>> get_response_body(Json params);
  // Lets all that is paused go on.
  void disable();

  bool wants(const Exchange& exchange) const {
    return matches(exchange, Stage::Request) || matches(exchange, Stage::Response);
  }
  Task<Result<net::Response>> run(Exchange exchange, Send send);

 private:
  // A request from the first pause to the last. Commands change it while it is paused.
  struct Job {
    std::string id;
    Exchange exchange;
    // The job of the hop before, if a redirect led here.
    std::string redirected_from;
    bool wants_response = false;
    // Empty while it is not paused.
    std::optional<Stage> stage;
    io::Promise<> resumed;
    std::optional<Result<net::Response>> outcome;
    std::optional<net::Credentials> credentials;
    bool is_body_taken = false;
    io::Semaphore reading_body{1};
  };

  bool matches(const Exchange& exchange, Stage stage) const;
  Json describe(const Job& job) const;
  Task<> pause(Job& job, Stage stage, Json details);
  Task<Result<net::Response>> send_answering_challenges(Job& job, const Send& send);
  static void resume(Job& job);

  // interception_commands.cpp
  Result<std::shared_ptr<Job>> job_of(const Json& params) const;
  Result<std::shared_ptr<Job>> paused_job_of(const Json& params) const;
  Result<std::shared_ptr<Job>> job_with_body(const Json& params) const;
  Result<Json> enable(const Json& params);
  Result<Json> continue_request(const Json& params);
  Result<Json> continue_response(const Json& params);
  Result<Json> continue_with_auth(const Json& params);
  Result<Json> fail_request(const Json& params);
  Result<Json> fulfill_request(const Json& params);
  Result<Json> take_response_body(const Json& params);

  net::Network& network_;
  const ClientLine& client_;
  BodyStreams& streams_;
  std::vector<RequestPattern> patterns_;
  std::map<std::string, std::weak_ptr<Job>> jobs_;
  // The job that ended in a redirect, by the request's id, until the next hop comes.
  std::map<std::string, std::string> redirects_;
  bool is_enabled_ = false;
  bool handles_challenges_ = false;
};

}  // namespace skiff::browser
