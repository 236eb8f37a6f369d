#pragma once

#include "base/json.h"
#include "host/net/network.h"

namespace skiff::browser {

// However often a challenge makes a request go out, clients are shown it once, with its last answer.
struct WireDetails {
  bool is_request_shown = false;
  // The event for a challenge that may yet be answered.
  Json withheld_response;
};

// One hop of a page's request, with the names by which clients know it.
struct Exchange {
  net::PageRequest sent;
  std::string request_id;
  std::string frame_id;
  // A Network.ResourceType.
  std::string resource_type;
  std::string referrer_policy;
  // Copies share it.
  std::shared_ptr<WireDetails> wire = std::make_shared<WireDetails>();
};

// A Network.Headers: values of one name are joined by line breaks.
Json headers_to_object(const net::Headers& headers);
// Whether clients get such a body as text rather than as base64.
bool has_text_body(const net::Response& response);

}  // namespace skiff::browser
