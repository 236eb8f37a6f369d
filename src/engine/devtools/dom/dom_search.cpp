// The DOM domain's search: by selector, by plain text and by XPath at once.
#include <unordered_set>

#include "base/strings.h"
#include "engine/devtools/dom/dom_mirror.h"
#include "engine/devtools/session.h"
#include "engine/page/page.h"
#include "engine/web/css/selectors/query.h"
#include "engine/web/dom/attr.h"
#include "engine/web/dom/character_data.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/node_api.h"
#include "engine/web/dom/xpath/syntax.h"

namespace skiff::devtools {
namespace {

// A part of a name or value, which a mark before or after it ties to that end.
struct Pattern {
  Pattern(std::string_view query, char opener, char closer)
      : at_start(query.starts_with(opener)),
        at_end(query.size() > (at_start ? 1 : 0) && query.ends_with(closer)) {
    text = query.substr(at_start ? 1 : 0, query.size() - (at_start ? 1 : 0) - (at_end ? 1 : 0));
  }

  bool matches(std::string_view candidate) const {
    const std::string lower = to_ascii_lower(candidate);
    if (at_start) return at_end ? lower == text : lower.starts_with(text);
    return at_end ? lower.ends_with(text) : lower.contains(text);
  }

  bool at_start;
  bool at_end;
  std::string_view text;
};

// `query` is in lower case.
bool mentions(const web::Node& node, std::string_view query) {
  if (node.is_text() || node.is_comment())
    return to_ascii_lower(static_cast<const web::CharacterData&>(node).data()).contains(query);
  if (!node.is_element()) return false;
  const Pattern value(query, '"', '"');
  return Pattern(query, '<', '>').matches(web::node_name(node)) ||
         std::ranges::any_of(node.as_element()->attribute_list(), [&](const web::Attribute& attribute) {
           return to_ascii_lower(attribute.name.local.view()).contains(query) ||
                  value.matches(attribute.value);
         });
}

web::xpath::NodeSet select_by_path(web::Document& document, std::string_view query) {
  const auto has_no_prefixes = [](std::string_view) -> Result<std::string> { return fail("unknown prefix"); };
  const Result<web::xpath::Expression> path = web::xpath::parse(query, has_no_prefixes);
  if (!path) return {};
  const web::xpath::Value value = web::xpath::evaluate(*path, {&document}).value_or(false);
  const auto* nodes = std::get_if<web::xpath::NodeSet>(&value);
  return nodes ? *nodes : web::xpath::NodeSet();
}

using Matches = std::vector<js::Persistent<web::Node>>;

Matches search(const std::vector<page::Frame*>& frames, std::string_view query) {
  Matches matches;
  std::unordered_set<web::Node*> seen;
  const auto add = [&](web::Node* node) {
    if (const auto* attribute = js::downcast<web::Attr>(node)) node = attribute->owner_element();
    if (seen.insert(node).second) matches.emplace_back(node);
  };
  for (const page::Frame* frame : frames)
    for (web::Node& root : web::subtree_with_shadows(frame->document())) {
      if (!root.is_document() && !root.is_shadow_root()) continue;
      const web::NodeList* list = web::query_selector_all(root, query).value_or(nullptr);
      for (uint32_t i = 0; list && i < list->length(); ++i) add(list->item(i));
    }
  const std::string lower = to_ascii_lower(query);
  for (const page::Frame* frame : frames)
    for (web::Node& node : web::subtree_with_shadows(frame->document()))
      if (mentions(node, lower)) add(&node);
  for (const page::Frame* frame : frames)
    for (web::Node* node : select_by_path(frame->document(), query)) add(node);
  return matches;
}

class DomSearch final : public Domain {
 public:
  using Domain::Domain;

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command,
                    {{"performSearch", &DomSearch::perform},
                     {"getSearchResults", &DomSearch::get_results},
                     {"discardSearchResults", &DomSearch::discard}});
  }

  void did_commit(page::Frame& frame) override {
    if (!frame.parent()) searches_.clear();
  }

 private:
  Outcome perform(const Command& command) {
    if (!session_.dom->is_enabled()) return fail("DOM agent is not enabled");
    const std::string id = concat(++last_id_);
    const Matches& matches = searches_[id] = search(page().frames(), TRY(command.string("query")));
    return Json{{"searchId", id}, {"resultCount", matches.size()}};
  }

  Outcome get_results(const Command& command) {
    const auto found = searches_.find(TRY(command.string("searchId")));
    if (found == searches_.end()) return fail("No search session with given id found");
    const int64_t from = TRY(command.integer("fromIndex"));
    const int64_t to = TRY(command.integer("toIndex"));
    if (from < 0 || from >= to || to > std::ssize(found->second)) return fail("Invalid search result range");
    Json ids = Json::array();
    for (int64_t i = from; i < to; ++i) ids.push(session_.dom->push(*found->second[i]));
    return Json{{"nodeIds", ids}};
  }

  Outcome discard(const Command& command) {
    searches_.erase(TRY(command.string("searchId")));
    return {};
  }

  std::unordered_map<std::string, Matches> searches_;
  int last_id_ = 0;
};

}  // namespace

std::unique_ptr<Domain> make_dom_search(Session& session) { return std::make_unique<DomSearch>(session); }

}  // namespace skiff::devtools
