#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "engine/web/fetch/header_list.h"
#include "engine/web/file/blob_url_store.h"
#include "url/url.h"

namespace skiff::web {

using SharedBytes = std::shared_ptr<const std::string>;

enum class RequestMode : uint8_t { SameOrigin, Cors, NoCors, Navigate };
enum class CredentialsMode : uint8_t { Omit, SameOrigin, Include };
enum class RedirectMode : uint8_t { Follow, Error, Manual };
enum class ResponseType : uint8_t { Default, Basic, Cors, Opaque, OpaqueRedirect, Error };

// As script spells them, in the order of the enumerators.
inline constexpr std::array<std::string_view, 4> request_mode_names{"same-origin", "cors", "no-cors",
                                                                    "navigate"};
inline constexpr std::array<std::string_view, 3> credentials_mode_names{"omit", "same-origin", "include"};
inline constexpr std::array<std::string_view, 3> redirect_mode_names{"follow", "error", "manual"};
inline constexpr std::array<std::string_view, 6> response_type_names{"default", "basic",          "cors",
                                                                     "opaque",  "opaqueredirect", "error"};

// https://fetch.spec.whatwg.org/#concept-request
struct FetchRequest {
  // `crossorigin` is the element's attribute, or null.
  // https://html.spec.whatwg.org/#create-a-potential-cors-request
  static FetchRequest for_element(url::Url url, std::string destination, const std::string* crossorigin);
  static FetchRequest for_module(url::Url url, const std::string* crossorigin);

  url::Url url;
  std::string method = "GET";
  HeaderList headers;
  // Those that the browser chose, which never call for a preflight.
  HeaderList own_headers;
  SharedBytes body;
  RequestMode mode = RequestMode::NoCors;
  CredentialsMode credentials = CredentialsMode::Include;
  RedirectMode redirect = RedirectMode::Follow;
  // "document" (a top-level navigation), "iframe", "script", "style", …; "" for fetch() and XHR.
  std::string destination;
  // As Resource Timing has it: "fetch", "xmlhttprequest", "beacon", …
  std::string initiator_type;
  std::string cache = "default";
  std::string integrity;
  // For the Content Security Policy.
  std::string nonce;
  bool is_parser_inserted = false;
  // Absent means the client's URL. about:blank, `url::Url()`, sends none.
  std::optional<url::Url> referrer;
  // "" means the client's policy.
  std::string referrer_policy;
  bool force_preflight = false;
  // It goes on after its client is gone.
  bool keepalive = false;
  // What a blob: URL meant when script named it, since it may be revoked before the request starts.
  std::optional<BlobUrlEntry> blob;

  // A client supplies these two. A navigation that the user began has no origin; a top-level one needs no
  // site.
  std::optional<url::Origin> origin;
  std::string site_for_cookies;

  // For the observer of a navigation, which has no client to ask.
  std::string frame_id;
  std::string loader_id;
};

// Unfiltered: `type` says how much of it script may see. https://fetch.spec.whatwg.org/#concept-response
struct ResponseHead {
  bool is_ok() const { return status >= 200 && status <= 299; }
  // As declared, or else as sniffed.
  std::optional<url::MimeType> mime_type() const { return sniffed_type ? sniffed_type : headers.mime_type(); }
  // https://html.spec.whatwg.org/#cors-same-origin
  bool is_cors_same_origin() const { return type <= ResponseType::Cors; }

  ResponseType type = ResponseType::Default;
  // After redirects, with its fragment.
  url::Url url;
  bool redirected = false;
  uint16_t status = 200;
  std::string status_text;
  HeaderList headers;
  std::string protocol;
  std::string remote_address;
  uint16_t remote_port = 0;
  std::optional<url::MimeType> sniffed_type;
  bool is_from_cache = false;
  bool has_verified_certificate = false;
  // The host has shown clients its headers and its request's as the wire had them.
  bool has_wire_details = false;
};

struct WholeResponse {
  ResponseHead head;
  std::string body;
};

}  // namespace skiff::web
