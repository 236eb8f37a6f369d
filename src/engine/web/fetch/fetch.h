#pragma once

#include <functional>

#include "base/result.h"
#include "engine/js/heap.h"
#include "engine/web/fetch/fetch_request.h"

// https://fetch.spec.whatwg.org/#fetching
namespace skiff::FetchError {
// Besides these, an error may have any kind that the host gave it.
inline constexpr ErrorKind Aborted{"Aborted"};
inline constexpr ErrorKind Blocked{"Blocked"};
inline constexpr ErrorKind Cors{"CorsFailed"};
inline constexpr ErrorKind InvalidRedirect{"InvalidRedirect"};
inline constexpr ErrorKind InvalidUrl{"InvalidUrl"};
inline constexpr ErrorKind TooManyRedirects{"TooManyRedirects"};
inline constexpr ErrorKind UnsupportedScheme{"UnsupportedScheme"};
}  // namespace skiff::FetchError

namespace skiff::runtime {
class EventLoop;
}

namespace skiff::web {

class GlobalScope;

// Each runs in a task of the client, never before start_fetch() returns, and not once the fetch is cancelled
// or the client inactive. Any may be empty. They are destroyed at the end, so they may capture a
// js::Persistent.
struct FetchCallbacks {
  std::move_only_function<void(const ResponseHead&)> on_head;
  std::move_only_function<void(std::string bytes)> on_chunk;
  // Always last; on failure it may be the only call.
  std::move_only_function<void(Result<void>)> on_end;
};

// What observers see of a request.
class FetchInfo {
 public:
  // Unique in the process, and the same across redirects.
  virtual uint64_t id() const = 0;
  // Null for a navigation.
  virtual GlobalScope* client() const = 0;
  // As of the current hop: redirects change it, and `referrer` is what was sent.
  virtual const FetchRequest& request() const = 0;
  // The request's headers and those that fetching adds.
  virtual const HeaderList& sent_headers() const = 0;
  // For a CORS preflight, the id of the request that it asks leave for; otherwise 0.
  virtual uint64_t preflight_for() const { return 0; }
  // A preflight or a worker's request, which does not count toward the page's own loading.
  virtual bool is_in_background() const { return false; }

 protected:
  ~FetchInfo() = default;
};

// A request on its way. It keeps itself alive until it ends.
class Fetch : public js::Cell, public FetchInfo {
 public:
  virtual void cancel() = 0;
  // While paused, the host soon stops sending the body.
  virtual void set_paused(bool paused) = 0;
};

// With no client, callbacks run in plain tasks, outside any realm.
Fetch* start_fetch(GlobalScope* client, FetchRequest request, FetchCallbacks callbacks);
Fetch* fetch_whole(GlobalScope* client, FetchRequest request,
                   std::move_only_function<void(Result<WholeResponse>)> on_done);
// Blocks the thread.
Result<WholeResponse> fetch_and_wait(GlobalScope& client, FetchRequest request);

// Starts a request early. The client's next one with this URL, destination, mode, credentials and integrity
// takes it over, finished or not.
void preload(GlobalScope& client, FetchRequest request);

// `policies` is a Referrer-Policy header or the content of <meta name=referrer>. Unknown names are ignored.
void set_referrer_policy(GlobalScope& client, std::string_view policies);
// For a navigation's request, from the scope that began it.
const std::string& referrer_policy_of(GlobalScope& client);

// The page and the frame that a request is made for.
struct RequestHome {
  std::string target_id;
  std::string frame_id;
  runtime::EventLoop* main_loop = nullptr;
};

// Hears of every fetch on its thread, ahead of the callbacks. It must not run script. After will_send(),
// exactly one of did_finish() and did_fail() follows, even when the fetch is cancelled (FetchError::Aborted).
class NetworkObserver {
 public:
  static inline thread_local NetworkObserver* current = nullptr;

  // By the client if it has a frame, or else by the frame's id.
  virtual RequestHome home_of(GlobalScope* client, const std::string& frame_id) = 0;
  // Once per hop; `redirect` is the response that led here, or null.
  virtual void will_send(const FetchInfo& fetch, const ResponseHead* redirect) = 0;
  virtual void did_receive_response(const FetchInfo& fetch, const ResponseHead& head) = 0;
  virtual void did_receive_data(const FetchInfo& fetch, std::string_view bytes) = 0;
  virtual void did_finish(const FetchInfo& fetch) = 0;
  virtual void did_fail(const FetchInfo& fetch, const Error& error) = 0;

 protected:
  ~NetworkObserver() = default;
};

}  // namespace skiff::web
