#include "engine/devtools/page_resources.h"

#include "base/strings.h"
#include "engine/devtools/app_manifest.h"
#include "engine/devtools/frame_description.h"
#include "engine/devtools/text_search.h"
#include "engine/page/page.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/element.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/window.h"
#include "url/encoding.h"

namespace skiff::devtools {
namespace {

using page::Frame;
using Reader = std::function<Outcome(const Result<web::WholeResponse>& response)>;

// With no client, so that the page neither sees the request nor ends it unanswered.
Outcome fetch_and_reply(Frame& frame, web::FetchRequest request, const Command& command, Reader read) {
  request.origin = frame.window().origin();
  request.referrer = frame.document().url();
  request.site_for_cookies = frame.window().site_for_cookies();
  request.frame_id = frame.id();
  request.cache = "force-cache";
  web::fetch_whole(nullptr, std::move(request),
                   [&page = frame.page(), read = std::move(read),
                    respond = command.respond](const Result<web::WholeResponse>& response) {
                     const js::RealmScope realm(page.main_frame().window().main_realm());
                     respond(read(response));
                   });
  return replies_later();
}

std::string decode(const web::WholeResponse& response, std::string_view fallback) {
  const std::optional<url::MimeType> type = response.head.headers.mime_type();
  std::optional<url::Encoding> encoding = type ? type->encoding() : std::nullopt;
  if (!encoding) encoding = url::Encoding::for_label(fallback);
  return url::decode(response.body, encoding.value_or(url::Encoding::utf8()));
}

Outcome with_content(page::Page& page, const Command& command,
                     std::function<Json(std::string content, bool is_text)> reply) {
  Frame* frame = page.find_frame(TRY(command.string("frameId")));
  if (!frame) return fail("No frame for given id found");
  const std::optional<url::Url> url = url::Url::parse(TRY(command.string("url")));
  const auto& resources = page.resources.of(*frame);
  const auto resource = url ? resources.find(std::string(url->href_without_fragment())) : resources.end();
  const bool is_document = url && url->equals_ignoring_fragment(frame->document().url());
  if (!url || (!is_document && resource == resources.end())) return fail("No resource with given URL found");
  if (is_document && frame->history_item().request.body)
    return fail("Content unavailable. The document answered a POST, which is not repeated");
  const bool is_text = is_document || is_one_of(resource->second.type, {"Script", "Stylesheet"});
  return fetch_and_reply(
      *frame, {.url = *url}, command,
      [reply = std::move(reply), is_text, encoding = std::string(frame->document().encoding())](
          const Result<web::WholeResponse>& response) -> Outcome {
        if (!response) return fail("Content unavailable. " + response.error().message);
        return reply(is_text ? decode(*response, encoding) : response->body, is_text);
      });
}

const web::Element* manifest_link(web::Document& document) {
  for (web::Node& node : web::descendants_of(document))
    if (node.is_html("link"_atom) &&
        has_token(to_ascii_lower(node.as_element()->attribute_or_empty("rel"_atom)), "manifest"))
      return node.as_element();
  return nullptr;
}

}  // namespace

Outcome get_resource_tree(page::Page& page) {
  const auto add_resources = [&page](Json& node, const Frame& frame) {
    Json list = Json::array();
    for (const auto& [url, resource] : page.resources.of(frame)) {
      Json entry{{"url", url},
                 {"type", resource.type},
                 {"mimeType", resource.mime_type},
                 {"contentSize", resource.size}};
      list.push(resource.has_failed ? entry.set("failed", true) : entry);
    }
    node.set("resources", std::move(list));
  };
  return Json{{"frameTree", describe_frame_tree(page.main_frame(), add_resources)}};
}

Outcome get_resource_content(page::Page& page, const Command& command) {
  return with_content(page, command, [](std::string content, bool is_text) {
    return Json{{"content", is_text ? std::move(content) : base64_encode(content)},
                {"base64Encoded", !is_text}};
  });
}

Outcome search_in_resource(page::Page& page, const Command& command) {
  return with_content(page, command, [params = command.params](const std::string& content, bool is_text) {
    return search_lines(is_text ? std::string_view(content) : "", params);
  });
}

Outcome get_app_manifest(page::Page& page, const Command& command) {
  Frame& frame = page.main_frame();
  const url::Url document_url = frame.document().url();
  const web::Element* link = manifest_link(frame.document());
  const std::string_view href = link ? link->attribute_or_empty("href"_atom) : "";
  const std::optional<url::Url> url = href.empty() ? std::nullopt : frame.document().parse_url(href);
  if (!url) return describe_manifest(document_url, nullptr, {});
  const bool has_credentials = link->attribute_or_empty("crossorigin"_atom) == "use-credentials";
  return fetch_and_reply(
      frame,
      {.url = *url,
       .mode = web::RequestMode::Cors,
       .credentials = has_credentials ? web::CredentialsMode::Include : web::CredentialsMode::Omit,
       .destination = "manifest"},
      command, [document_url, url](const Result<web::WholeResponse>& response) {
        const bool is_ok = response && response->head.is_ok();
        return describe_manifest(document_url, &*url, is_ok ? decode(*response, "utf-8") : "");
      });
}

}  // namespace skiff::devtools
