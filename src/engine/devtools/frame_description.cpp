#include "engine/devtools/frame_description.h"

#include "base/strings.h"
#include "engine/page/frame.h"
#include "engine/web/dom/document.h"
#include "url/site.h"

namespace skiff::devtools {
namespace {

bool is_localhost(const url::Origin& origin) {
  return !origin.is_opaque() && url::Origin("http", origin.host(), {}).is_potentially_trustworthy();
}

std::string_view secure_context_type(const page::Frame& frame) {
  const url::Origin& origin = frame.document().origin();
  if (!origin.is_potentially_trustworthy()) return "InsecureScheme";
  if (frame.parent() && !secure_context_type(*frame.parent_frame()).starts_with("Secure"))
    return "InsecureAncestor";
  return is_localhost(origin) ? "SecureLocalhost" : "Secure";
}

}  // namespace

Json describe_frame(const page::Frame& frame) {
  const web::Document& document = frame.document();
  const url::Origin origin = document.url().origin();
  Json json{{"id", frame.id()},
            {"loaderId", frame.loader_id()},
            {"url", document.url().href_without_fragment()},
            {"domainAndRegistry", origin.is_opaque() ? "" : url::registrable_domain(origin.host())},
            {"securityOrigin", origin.is_opaque() ? "://" : origin.serialize()},
            {"securityOriginDetails", {{"isLocalhost", is_localhost(origin)}}},
            {"mimeType", document.content_type()},
            {"adFrameStatus", {{"adFrameType", "none"}}},
            {"secureContextType", secure_context_type(frame)},
            {"crossOriginIsolatedContextType", "NotIsolated"},
            {"gatedAPIFeatures", Json::array()}};
  if (frame.parent()) {
    json.set("parentId", frame.parent_frame()->id()).set("name", frame.name);
    json.find("adFrameStatus")->set("explanations", Json::array());
  }
  if (const auto fragment = document.url().fragment()) json.set("urlFragment", concat('#', *fragment));
  if (!frame.unreachable_url().empty()) json.set("unreachableUrl", frame.unreachable_url());
  return json;
}

Json describe_frame_tree(const page::Frame& frame,
                         const std::function<void(Json&, const page::Frame&)>& add_to) {
  Json children;
  for (const web::Navigable* child : frame.children())
    children.push(describe_frame_tree(static_cast<const page::Frame&>(*child), add_to));
  Json tree{{"frame", describe_frame(frame)}};
  if (!children.is_null()) tree.set("childFrames", std::move(children));
  if (add_to) add_to(tree, frame);
  return tree;
}

}  // namespace skiff::devtools
