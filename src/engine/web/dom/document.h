#pragma once

#include "engine/web/dom/element.h"
#include "url/origin.h"
#include "url/url.h"

namespace skiff::web {

class DocumentType;
class GlobalScope;
class MutationListener;
class Window;

enum class QuirksMode : uint8_t { NoQuirks, LimitedQuirks, Quirks };

// Features keep their state in supplements. Script's other methods are in document_api.h.
// https://dom.spec.whatwg.org/#interface-document
class Document : public Node {
  SKIFF_INTERFACE(Document);

 public:
  enum class Kind : uint8_t { Html, Xml };

  // It begins empty, at about:blank, with an opaque origin and the content type of its kind.
  Document(GlobalScope& global, Kind kind);
  static Document* create();

  GlobalScope& global_scope() const { return *global_; }
  // Null without a browsing context. The window is the document's global scope.
  Window* window() const { return window_; }
  void set_window(Window* window) { window_ = window; }

  using Node::is_html;
  bool is_html() const { return kind_ == Kind::Html; }
  const url::Url& url() const { return url_; }
  void set_url(url::Url url);
  // https://html.spec.whatwg.org/#document-base-url
  const url::Url& base_url() const { return base_element_url_ ? *base_element_url_ : fallback_base_url(); }
  const url::Url& fallback_base_url() const { return about_base_url_ ? *about_base_url_ : url_; }
  // The creator's base URL, for about:blank and about:srcdoc.
  void set_about_base_url(std::optional<url::Url> url);
  // Looks for the first <base href> again.
  void update_base_url();
  std::optional<url::Url> parse_url(std::string_view text) const;
  const url::Origin& origin() const { return origin_; }
  void set_origin(url::Origin origin) { origin_ = std::move(origin); }
  const std::string& content_type() const { return content_type_; }
  void set_content_type(std::string type) { content_type_ = std::move(type); }
  // The encoding's name, such as "UTF-8".
  const std::string& encoding() const { return encoding_; }
  void set_encoding(std::string name) { encoding_ = std::move(name); }
  QuirksMode quirks_mode() const { return quirks_mode_; }
  void set_quirks_mode(QuirksMode mode) { quirks_mode_ = mode; }
  bool in_quirks_mode() const { return quirks_mode_ == QuirksMode::Quirks; }
  bool allows_declarative_shadow_roots() const { return allows_declarative_shadow_roots_; }
  void set_allows_declarative_shadow_roots(bool allow) { allows_declarative_shadow_roots_ = allow; }

  js::Cell* parser() const { return parser_; }
  void set_parser(js::Cell* parser) { parser_ = parser; }

  DocumentType* doctype() const;
  Element* document_element() const;
  Element* head() const;
  // The body or frameset element.
  Element* body() const;
  Element* get_element_by_id(std::string_view id);
  // Whether get_element_by_id() names the only such element.
  bool has_unique_id(std::string_view id);
  // https://html.spec.whatwg.org/#appropriate-template-contents-owner-document
  Document& template_contents_owner();

  // They change with any child list, and with any attribute, of the document's nodes, connected or not. No
  // two documents share a value.
  uint64_t tree_version() const { return tree_version_; }
  uint64_t attribute_version() const { return attribute_version_; }
  void did_change_tree();
  void did_change_attribute();

  MutationListener* mutation_listener() const { return mutation_listener_; }
  void set_mutation_listener(MutationListener* listener);

  template <class T>
  T& supplement() {
    return rare_data().supplements.get<T>(*this);
  }

  EventTarget* parent_for_event(const Event& event) override;
  void Trace(js::Visitor* visitor) const override;

  // What the mutation algorithms consult; each stays null or false until something needs it.
  js::Member<class IdMap> id_map;
  js::Member<Element> focused_element;
  bool has_mutation_observers = false;

 private:
  js::Member<GlobalScope> global_;
  Window* window_ = nullptr;  // global_ keeps it alive
  js::Member<js::Cell> parser_;
  js::Member<MutationListener> mutation_listener_;
  js::Member<Document> template_contents_owner_;
  url::Url url_;
  std::optional<url::Url> about_base_url_;
  std::optional<url::Url> base_element_url_;
  url::Origin origin_;
  std::string content_type_;
  std::string encoding_ = "UTF-8";
  uint64_t tree_version_ = 0;
  uint64_t attribute_version_ = 0;
  Kind kind_;
  QuirksMode quirks_mode_ = QuirksMode::NoQuirks;
  bool allows_declarative_shadow_roots_ = false;
};

class XMLDocument final : public Document {
  SKIFF_INTERFACE(XMLDocument);

 public:
  explicit XMLDocument(GlobalScope& global) : Document(global, Kind::Xml) {}
};

}  // namespace skiff::web
