#pragma once

#include "engine/web/fetch/fetch.h"

// The names by which clients know requests. The host needs them too, since it shows and holds requests.
namespace skiff::web {

// Unique in the process.
uint64_t next_request_serial();
// So that a tab's ids stay unique in its next process.
void skip_request_serials(uint64_t count);
std::string request_id(const RequestHome& home, uint64_t serial);
std::string request_id(const RequestHome& home, const FetchInfo& fetch);
// A Network.ResourceType.
std::string_view resource_type(const FetchInfo& fetch);
std::string_view effective_referrer_policy(const FetchRequest& request);

// Completes the parameters of `http.fetch`.
void add_labels(Json& params, const FetchInfo& fetch);

// What observers see of a request that is not a Fetch of their thread.
struct FetchRecord final : FetchInfo {
  uint64_t id() const override { return serial; }
  GlobalScope* client() const override { return nullptr; }
  const FetchRequest& request() const override { return copy; }
  const HeaderList& sent_headers() const override { return headers; }
  uint64_t preflight_for() const override { return preflighted; }
  bool is_in_background() const override { return true; }

  uint64_t serial = 0;
  // Its `frame_id` says whose it is.
  FetchRequest copy;
  HeaderList headers;
  uint64_t preflighted = 0;
};

}  // namespace skiff::web
