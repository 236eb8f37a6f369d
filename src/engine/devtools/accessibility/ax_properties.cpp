#include "engine/devtools/accessibility/ax_properties.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/file/file_list.h"
#include "engine/web/html/elements/focus.h"
#include "engine/web/html/elements/microsyntaxes.h"
#include "engine/web/html/forms/form_state.h"
#include "engine/web/html/forms/html_input_element.h"
#include "engine/web/input/editing.h"
#include "observe/aria/names.h"
#include "observe/aria/states.h"
#include "observe/controls.h"
#include "observe/nodes.h"

namespace skiff::devtools {
namespace {

using observe::no_node;
using observe::NodeIndex;
using observe::Tag;

// An element's states and relations, in the order in which Chromium lists them.
class Details {
 public:
  Details(const AxTree& tree, const AxNode& node)
      : tree_(tree),
        page_(tree.snapshot()),
        node_(node),
        index_(node.source),
        role_(node.role),
        tag_(page_[index_].tag),
        element_(*tree.dom_node(index_).as_element()) {}

  void write(Json& json) {
    if (std::string text = description(json["name"]["value"].string()); !text.empty())
      json.set("description", ax_value("computedString", std::move(text)));
    if (Json held = value(); !held.is_null()) json.set("value", std::move(held));
    add_live_region();
    add_global_states();
    add_widget_properties();
    add_widget_states();
    add_relations();
    json.set("properties", std::move(list_));
  }

 private:
  bool is(std::initializer_list<std::string_view> roles) const { return is_one_of(role_, roles); }
  bool is_range() const { return is({"slider", "spinbutton", "progressbar", "meter", "scrollbar"}); }
  bool is_text_box() const { return is({"textbox", "searchbox"}); }
  std::string_view attribute(std::string_view name) const { return page_.attribute(index_, name); }
  std::string token(std::string_view name) const { return to_ascii_lower(trim(attribute(name))); }
  bool has(std::string_view name) const { return page_.has_attribute(index_, name); }
  bool is_true(std::string_view name) const { return observe::is_aria_true(page_, index_, name); }
  bool is_disabled() const { return observe::is_disabled(page_, index_); }
  bool is_read_only() const {
    return is_true("aria-readonly") || (web::as_text_field(element_) && has("readonly"));
  }
  bool is_editing_host() const { return !node_.editable.empty() && node_.parent->editable.empty(); }

  void add(std::string_view name, std::string_view type, Json value) {
    list_.push({{"name", name}, {"value", ax_value(type, std::move(value))}});
  }
  void add_unless_empty(std::string_view name, std::string_view type, std::string_view value) {
    if (!value.empty()) add(name, type, value);
  }
  void add_flag(std::string_view name, bool is_set) {
    if (is_set) add(name, "booleanOrUndefined", true);
  }
  std::optional<double> number(std::string_view aria, std::string_view native) const {
    return web::parse_html_number(attribute(has(aria) ? aria : native));
  }

  std::string description(std::string_view name) const {
    std::string text;
    for (const std::string_view id : split_on_whitespace(attribute("aria-describedby")))
      if (const NodeIndex target = tree_.relations().find_by_id(index_, id); target != no_node)
        text += concat(' ', observe::accessible_name(page_, tree_.relations(), target, true).text);
    if (trim(text).empty()) text = attribute("aria-description");
    if (text.empty() && observe::collapse_spaces(attribute("title")) != name) text = attribute("title");
    return observe::collapse_spaces(text);
  }

  std::string value_text() const {
    const auto* input = js::downcast<web::HTMLInputElement>(&element_);
    if (input && input->input_type() == web::InputType::File) {
      const web::FileList& files = *input->files();
      if (files.length() == 0) return "No file chosen";
      return files.length() == 1 ? files.item(0)->name() : concat(files.length(), " files");
    }
    if (web::as_text_field(element_) || (input && web::has_own_value(input->input_type())))
      return field_text(element_);
    if (tag_ == Tag::Select && role_ == "combobox")
      for (const observe::Option& option : observe::select_options(page_, index_))
        if (option.selected) return option.text;
    return is_editing_host() || is_text_box() || role_ == "combobox" ? observe::visible_text(page_, index_)
                                                                     : "";
  }

  Json value() const {
    if (!is_range()) return value_text().empty() ? Json() : ax_value("string", value_text());
    const std::optional<double> now =
        tag_ == Tag::Input ? web::parse_html_number(value_text()) : number("aria-valuenow", "value");
    return now ? ax_value("number", static_cast<float>(*now)) : Json();
  }

  void add_live_region() {
    std::string live = token("aria-live");
    if (live.empty() && is({"alert", "status", "log"})) live = role_ == "alert" ? "assertive" : "polite";
    if (!is_one_of(live, {"assertive", "polite"})) return;
    add("live", "token", live);
    add("atomic", "boolean", has("aria-atomic") ? is_true("aria-atomic") : is({"alert", "status"}));
    add("relevant", "tokenList", has("aria-relevant") ? attribute("aria-relevant") : "additions text");
  }

  void add_invalid() {
    const std::string declared = token("aria-invalid");
    const bool is_control =
        is_any(tag_, {Tag::Input, Tag::Select, Tag::Textarea, Tag::Button, Tag::Output, Tag::Fieldset});
    // A required field that is still empty is not yet wrong.
    const bool is_wrong = tag_ != Tag::Fieldset && web::is_valid(element_) == false && !value_text().empty();
    if (is_control || !declared.empty())
      add("invalid", "token", (declared.empty() ? is_wrong : declared != "false") ? "true" : "false");
  }

  void add_global_states() {
    const bool is_focusable =
        tag_ == Tag::Option ? !is_disabled() : web::is_focusable(element_) && role_ != "Iframe";
    if (is_disabled() && (is_focusable || web::can_be_disabled(element_) || has("aria-disabled")) &&
        tag_ != Tag::Fieldset)
      add("disabled", "boolean", true);
    add_invalid();
    add_flag("focusable", is_focusable || tag_ == Tag::Dialog);
    add_flag("focused", element_.document().focused_element == &element_ && role_ != "Iframe");
    add_unless_empty("editable", "token", node_.editable);
    const bool takes_value = is({"textbox", "searchbox", "slider", "spinbutton", "scrollbar", "separator",
                                 "ColorWell", "Date", "DateTime", "InputTime"}) ||
                             (role_ == "combobox" && !node_.editable.empty());
    add_flag("settable", takes_value && !is_read_only() && !is_disabled());
    add_unless_empty("roledescription", "string", attribute("aria-roledescription"));
    if (is_true("aria-busy")) add("busy", "boolean", 1);
  }

  int64_t level() const {
    if (!is({"heading", "listitem", "treeitem", "row"})) return 0;
    if (const int64_t declared = parse_integer(token("aria-level")).value_or(0); declared > 0)
      return declared;
    if (role_ == "heading") return observe::is_heading(tag_) ? page_[index_].name[1] - '0' : 2;
    int64_t depth = role_ == "treeitem" ? 1 : 0;
    for (const AxNode* above = node_.parent; above && role_ != "row"; above = above->parent)
      depth += above->role == (role_ == "treeitem" ? "group" : "list") ? 1 : 0;
    return depth;
  }

  std::string popup() const {
    const std::string declared = token("aria-haspopup");
    if (declared == "true" || (tag_ == Tag::Select && role_ == "combobox")) return "menu";
    if (declared.empty() && role_ == "combobox") return "listbox";
    return is_one_of(declared, {"menu", "listbox", "tree", "grid", "dialog"}) ? declared : "";
  }

  void add_widget_properties() {
    add_unless_empty("autocomplete", "token",
                     tag_ == Tag::Input && has("list") ? "list" : token("aria-autocomplete"));
    add_unless_empty("hasPopup", "token", popup());
    if (level() > 0) add("level", "integer", level());
    if (is({"grid", "listbox", "tablist", "tree", "treegrid"}))
      add("multiselectable", "boolean",
          is_true("aria-multiselectable") || (tag_ == Tag::Select && has("multiple")));
    const bool is_upright = is({"listbox", "menu", "scrollbar", "tree"});
    if (is_upright || is({"menubar", "separator", "slider", "tablist", "toolbar"}))
      add("orientation", "token",
          has("aria-orientation") ? token("aria-orientation") : (is_upright ? "vertical" : "horizontal"));
    if (role_ == "textbox") add("multiline", "boolean", tag_ == Tag::Textarea || is_true("aria-multiline"));
    const bool is_cell = is({"columnheader", "rowheader", "gridcell"});
    if (role_ == "textbox" || is_cell || role_ == "grid") add("readonly", "boolean", is_read_only());
    if (role_ == "textbox" || is_cell || is({"listbox", "radiogroup", "spinbutton", "tree"}) ||
        (role_ == "combobox" && tag_ != Tag::Select))
      add("required", "boolean", is_true("aria-required") || web::is_required(element_) == true);
    if (is_range()) add_range();
    add_unless_empty("keyshortcuts", "string", attribute("aria-keyshortcuts"));
    if (const std::string_view address = attribute(role_ == "link" ? "href" : "src");
        role_ == "link" ? has("href") : tag_ == Tag::Img && !address.empty())
      add("url", "string", observe::absolute_url(page_, index_, address));
  }

  void add_range() {
    const double usual_most =
        is_any(tag_, {Tag::Meter, Tag::Progress}) ? 1 : (role_ == "spinbutton" ? 0 : 100);
    add("valuemin", "number", number("aria-valuemin", "min").value_or(0));
    add("valuemax", "number", number("aria-valuemax", "max").value_or(usual_most));
    add("valuetext", "string", tag_ == Tag::Input ? value_text() : std::string(attribute("aria-valuetext")));
  }

  void add_widget_states() {
    constexpr std::array states{"", "false", "true", "mixed"};
    add_unless_empty("checked", "tristate",
                     states.at(std::to_underlying(observe::checked_state(page_, index_, role_))));
    if (const std::string pressed = token("aria-pressed");
        role_ == "button" && is_one_of(pressed, {"true", "false", "mixed"}))
      add("pressed", "tristate", pressed);
    if (const std::optional<bool> expanded = observe::is_expanded(page_, index_);
        expanded || (tag_ == Tag::Select && role_ == "combobox"))
      add("expanded", "booleanOrUndefined", expanded.value_or(false));
    if (is({"option", "tab", "treeitem"}) || (is({"row", "gridcell"}) && has("aria-selected")))
      add("selected", "booleanOrUndefined",
          tag_ == Tag::Option ? page_[index_].checked : is_true("aria-selected"));
    if (is({"dialog", "alertdialog"}))
      add("modal", "boolean", is_true("aria-modal") || element_.has_state(web::ElementState::Modal));
  }

  Json related(NodeIndex target, bool with_text) const {
    Json json{{"backendDOMNodeId", page_[target].backend_id}};
    if (with_text)
      json.set("text", page_[target].tag == Tag::Label
                           ? observe::visible_text(page_, target)
                           : observe::accessible_name(page_, tree_.relations(), target, true).text);
    return json;
  }

  void add_relation(std::string_view name, std::string_view type) {
    const std::string_view ids = attribute(concat("aria-", name));
    Json nodes = Json::array();
    for (const std::string_view id : split_on_whitespace(ids))
      if (const NodeIndex target = tree_.relations().find_by_id(index_, id); target != no_node)
        nodes.push(related(target, name == "labelledby").set("idref", id));
    if (name == "labelledby" && nodes.items().empty() && !has("aria-label"))
      for (const NodeIndex label : native_labels()) nodes.push(related(label, true));
    if (nodes.items().empty()) return;
    Json value{{"type", type}, {"relatedNodes", nodes}};
    list_.push({{"name", name}, {"value", type == "idrefList" ? value.set("value", ids) : value}});
  }

  std::vector<NodeIndex> native_labels() const {
    const std::span<const NodeIndex> labels = tree_.relations().labels_of(index_);
    if (!is_any(tag_, {Tag::Table, Tag::Fieldset})) return {labels.begin(), labels.end()};
    const NodeIndex heading = observe::find_child(
        page_, index_, [&](NodeIndex at) { return is_any(page_[at].tag, {Tag::Caption, Tag::Legend}); });
    return heading == no_node ? std::vector<NodeIndex>() : std::vector{heading};
  }

  void add_relations() {
    add_relation("activedescendant", "idref");
    for (const std::string_view name :
         {"describedby", "controls", "details", "errormessage", "flowto", "owns"})
      add_relation(name, "idrefList");
    add_relation("labelledby", "nodeList");
  }

  const AxTree& tree_;
  const observe::Snapshot& page_;
  const AxNode& node_;
  NodeIndex index_;
  std::string_view role_;
  Tag tag_;
  web::Element& element_;
  Json list_ = Json::array();
};

}  // namespace

Json ax_value(std::string_view type, Json value) { return {{"type", type}, {"value", std::move(value)}}; }

std::string field_text(const web::Element& field) {
  std::string value = web::control_value(field).value_or("");
  const auto* input = js::downcast<web::HTMLInputElement>(&field);
  if (!input || input->input_type() != web::InputType::Password) return value;
  return from_utf16(std::u16string(utf16_length(value), u'•'));
}

void add_details(Json& json, const AxTree& tree, const AxNode& node) {
  if (node.source != no_node && observe::is_element(tree.snapshot()[node.source]))
    return Details(tree, node).write(json);
  Json list = Json::array();
  const auto add = [&list](std::string_view name, Json value) {
    list.push({{"name", name}, {"value", std::move(value)}});
  };
  if (!node.editable.empty()) add("editable", ax_value("token", node.editable));
  if (!node.parent && node.source != no_node) {
    const web::Document& document = tree.dom_node(node.source).document();
    add("focusable", ax_value("booleanOrUndefined", true));
    if (web::has_focus(document)) add("focused", ax_value("booleanOrUndefined", true));
    add("url", ax_value("string", document.url().href()));
  }
  json.set("properties", std::move(list));
}

}  // namespace skiff::devtools
