#include "test_page.h"

#include "base/strings.h"
#include "observe/readers.h"

namespace skiff::observe::test {
namespace {

constexpr DocumentInfo page_info{.url = "http://shop.test/dir/page", .base_url = "http://shop.test/dir/page"};
constexpr DocumentInfo frame_info{.url = "http://frame.test/", .base_url = "http://frame.test/"};

class Parser {
 public:
  Parser(std::string_view markup, TreeKind tree) : rest_(page_.keep(std::string(markup))), tree_(tree) {}

  Snapshot run() {
    page_.open_document(page_info, ++id_);
    while (!rest_.empty()) {
      if (skip("<!--")) {
        add_light({.kind = NodeKind::Comment, .backend_id = ++id_, .text = until("-")});
        skip("-->");
      } else if (skip("<!doctype html>")) {
        add_light({.kind = NodeKind::Doctype, .backend_id = ++id_, .name = "html"});
      } else if (skip("</")) {
        end_tag();
      } else if (skip("<")) {
        start_tag();
      } else {
        page_.add({.kind = NodeKind::Text, .backend_id = ++id_, .text = decode(until("<"))});
      }
    }
    page_.close();
    return std::move(page_);
  }

 private:
  bool skip(std::string_view prefix) {
    if (!rest_.starts_with(prefix)) return false;
    rest_.remove_prefix(prefix.size());
    return true;
  }

  std::string_view until(std::string_view stops) {
    const std::string_view text = rest_.substr(0, rest_.find_first_of(stops));
    rest_.remove_prefix(text.size());
    return text;
  }

  std::string_view decode(std::string_view text) { return page_.keep(replace_all(text, "&lt;", "<")); }

  void add_light(const Node& node) {
    if (tree_ == TreeKind::Light) page_.add(node);
  }

  std::vector<Attribute> attributes() {
    std::vector<Attribute> found;
    while (skip(" ")) {
      Attribute& attribute = found.emplace_back(until(" =>"));
      if (skip("='")) {
        attribute.value = decode(until("'"));
        skip("'");
      } else if (skip("=")) {
        attribute.value = until(" >");
      }
    }
    skip(">");
    return found;
  }

  void start_tag() {
    Node node{.in_shadow_tree = shadow_depth_ > 0, .backend_id = ++id_, .name = until(" >")};
    const std::vector<Attribute> found = attributes();
    if (node.name == "frame-document") {
      page_.open_document(frame_info, id_);
    } else if (node.name == "shadow-root") {
      ++shadow_depth_;
      if (tree_ == TreeKind::Light) page_.open({.kind = NodeKind::ShadowRoot, .backend_id = id_});
    } else {
      open_element(node, found);
    }
  }

  void open_element(Node node, const std::vector<Attribute>& found) {
    if (node.name == "svg") ++svg_depth_;
    if (svg_depth_) node.name_space = Namespace::Svg;
    for (const Attribute& attribute : found) {
      node.checked |= attribute.name == "checked" || attribute.name == "selected";
      node.focused |= attribute.name == "is-focused";
    }
    page_.open(node);
    for (const Attribute& attribute : found) {
      if (attribute.name == "listens")
        page_.add_listener(attribute.value);
      else
        page_.add_attribute(attribute.name, attribute.value);
    }
    if (is_one_of(node.name, {"br", "hr", "img", "input", "link", "meta", "area"})) page_.close();
  }

  void end_tag() {
    const std::string_view name = until(">");
    skip(">");
    if (name == "svg") --svg_depth_;
    if (name == "shadow-root") --shadow_depth_;
    if (name != "shadow-root" || tree_ == TreeKind::Light) page_.close();
  }

  Snapshot page_;
  std::string_view rest_;
  TreeKind tree_;
  int32_t id_ = 0;
  int shadow_depth_ = 0;
  int svg_depth_ = 0;
};

Result<Json> try_ask(std::string_view method, std::string_view markup, const Json& params) {
  std::vector<Snapshot> snapshots;
  for (const SnapshotRequest& request : TRY(snapshots_for(method, params)))
    snapshots.push_back(parse(markup, request.tree));
  return answer(method, params, snapshots);
}

}  // namespace

Snapshot parse(std::string_view markup, TreeKind tree) { return Parser(markup, tree).run(); }

Json ask(std::string_view method, std::string_view markup, const Json& params) {
  const Result<Json> result = try_ask(method, markup, params);
  return result ? *result : Json{{"error", concat(result.error().kind.name, ": ", result.error().message)}};
}

}  // namespace skiff::observe::test
