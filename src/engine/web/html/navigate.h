#pragma once

#include <optional>
#include <string>

#include "url/url.h"

namespace skiff::web {

class Document;

struct NavigationRequest {
  url::Url url;
  // A frame's name, or "", "_self", "_parent", "_top" or "_blank".
  std::string target;
  // Makes it a POST.
  std::optional<std::string> body;
  std::string content_type;
  bool replace = false;
  // "" means the source's.
  std::string referrer_policy;
  // For a new window, the page in another tab that asked for it.
  std::optional<url::Url> initiator_url;
  // A client's choice, in place of the source's URL.
  std::optional<url::Url> referrer;
  // As CDP names it, for a client's navigation; empty for a page's own.
  std::string transition;
  // The markup of an about:srcdoc document.
  std::optional<std::string> srcdoc;
  // As CDP names it: "anchorClick", "formSubmissionGet", "formSubmissionPost", "metaTagRefresh", …
  std::string reason = "scriptInitiated";
};

// Does nothing if the source has no window. https://html.spec.whatwg.org/#navigate
// `link_types` is the `rel` of the link or form.
void navigate(Document& source, NavigationRequest request, std::string_view link_types = {});

// `content` is that of a Refresh header or of <meta http-equiv=refresh>.
// https://html.spec.whatwg.org/#shared-declarative-refresh-steps
void schedule_refresh(Document& document, std::string_view content);

}  // namespace skiff::web
