#include "observe/tree/outline.h"

#include "base/strings.h"
#include "observe/aria/roles.h"

namespace skiff::observe {
namespace {

bool is_structural_role(std::string_view role) {
  return is_one_of(role, {"banner", "navigation", "main", "region", "list", "listitem", "table", "rowgroup",
                          "row", "cell"});
}

// These only style the words of a sentence, which reads better whole.
bool is_phrasing_role(std::string_view role) {
  return is_meaningless_role(role) ||
         is_one_of(role, {"emphasis", "strong", "subscript", "superscript", "mark", "time", "insertion"});
}

class OutlineBuilder {
 public:
  OutlineBuilder(const SemanticPage& page, NodeIndex root, const OutlineOptions& options)
      : semantic_page_(page), page_(page.snapshot()), root_(root), options_(options) {}

  std::vector<OutlineEntry> run() {
    // Room that stays untouched costs nothing, but growing would touch all of it twice.
    entries_.reserve(page_[root_].end - root_);
    levels_.emplace_back();
    walk(page_, root_, [this](NodeIndex index) { return enter(index); }, [this](NodeIndex) { leave(); });
    end_text();
    return std::move(entries_);
  }

 private:
  // How much of an element's content is still worth a line.
  enum class Content : uint8_t { All, Controls, RealControls };

  // What an element hands down to its children.
  struct Level {
    uint32_t entry = no_node;
    Content content = Content::All;
    bool is_urgent = false;
    bool is_peripheral = false;
    bool has_own_text = false;
    bool continues_text = false;
  };

  bool enter(NodeIndex index) {
    const Node& node = page_[index];
    if (index != root_ && (node.unrendered || levels_.size() - 1 > options_.max_depth)) return false;
    if (node.kind == NodeKind::Text && index != root_) {
      add_text(index);
      return false;
    }
    Level level = levels_.back();
    Semantics semantics = semantic_page_.classify(index);
    level.continues_text = continues_text(index, semantics);
    level.has_own_text = level.continues_text || has_text_child(index);
    if (!level.continues_text) end_text();
    if (node.tag == Tag::Br) text_ += ' ';
    narrow_by_context(index, semantics.role, level);
    if (!level.continues_text && (index == root_ || is_wanted(index, semantics, level)))
      add_entry(index, std::move(semantics), level);
    // A select's line lists its options.
    if (node.tag == Tag::Select) return false;
    levels_.push_back(level);
    return true;
  }

  void leave() {
    if (!levels_.back().continues_text) end_text();
    levels_.pop_back();
  }

  bool has_text_child(NodeIndex index) const {
    return find_child(page_, index, [&](NodeIndex at) {
             return page_[at].kind == NodeKind::Text && !trim(page_[at].text).empty();
           }) != no_node;
  }

  bool is_labelled(NodeIndex index) const {
    return !trim(page_.attribute(index, "aria-label")).empty() ||
           !trim(page_.attribute(index, "title")).empty();
  }

  // Sibling spans with no text around them stay apart, since each may be something to click.
  bool continues_text(NodeIndex index, const Semantics& semantics) const {
    const Display display = page_[index].display;
    return options_.prune && levels_.back().has_own_text &&
           (display == Display::Inline || display == Display::Contents) && !semantics.is_interactive() &&
           is_phrasing_role(semantics.role) && !is_labelled(index);
  }

  void narrow_by_context(NodeIndex index, std::string_view role, Level& level) const {
    level.is_urgent |= is_one_of(role, {"alert", "status", "dialog", "alertdialog"});
    level.is_peripheral |= is_one_of(role, {"navigation", "complementary", "contentinfo"});
    const bool is_for_eyes_only = page_[index].tag == Tag::Svg || is_aria_true(page_, index, "aria-hidden");
    if (level.content == Content::All && index != root_ && (is_for_eyes_only || names_its_control(index)))
      level.content = Content::Controls;
  }

  bool names_its_control(NodeIndex label) const {
    if (!options_.prune || page_[label].tag != Tag::Label) return false;
    const Relations& relations = semantic_page_.relations();
    const NodeIndex control = relations.control_of(label);
    return control != no_node && contains(page_, root_, control) && is_visible(page_[control]) &&
           accessible_name(page_, relations, control, false).source == NameSource::Label;
  }

  bool is_wanted(NodeIndex index, const Semantics& semantics, const Level& level) const {
    if (page_[index].invisible || page_[index].kind == NodeKind::Document) return false;
    if (level.content == Content::RealControls)
      return semantics.is_interactive() && semantics.interactivity < Interactivity::Listener;
    if (semantics.is_interactive()) return true;
    if (level.content == Content::Controls) return false;
    return !options_.prune || !is_phrasing_role(semantics.role) || is_labelled(index);
  }

  void add_entry(NodeIndex index, Semantics semantics, Level& level) {
    const bool is_required = index == root_ || semantics.is_interactive();
    bool is_printed =
        is_required || !options_.prune || !is_structural_role(semantics.role) || is_labelled(index);
    if (is_printed) semantic_page_.describe(index, semantics);
    if (options_.interactive_only && !is_required && semantics.name.text.empty()) is_printed = false;
    if (is_any(page_[index].tag, {Tag::Iframe, Tag::Frame})) semantics.value = frame_url(index);
    if (options_.prune && is_printed && !semantics.name.text.empty()) narrow_by_name(semantics, level);
    entries_.push_back(
        {index, level.entry, is_printed, priority_of(index, semantics, level), std::move(semantics)});
    level.entry = static_cast<uint32_t>(entries_.size() - 1);
  }

  static void narrow_by_name(const Semantics& semantics, Level& level) {
    if (semantics.role == "link" || semantics.role == "button")
      level.content = Content::RealControls;
    else if (level.content == Content::All &&
             (semantics.name.source == NameSource::Content || semantics.role == "heading"))
      level.content = Content::Controls;
  }

  std::string frame_url(NodeIndex frame) const {
    const NodeIndex document =
        find_child(page_, frame, [&](NodeIndex at) { return page_[at].kind == NodeKind::Document; });
    if (document != no_node) return std::string(page_.document_of(document).url);
    const std::string_view source = page_.attribute(frame, "src");
    return source.empty() ? "" : absolute_url(page_, frame, source);
  }

  Priority priority_of(NodeIndex index, const Semantics& semantics, const Level& level) const {
    const bool has_focus = page_[index].focused && page_[index].tag != Tag::Body;
    if (level.is_urgent || has_focus || is_aria_true(page_, index, "aria-invalid")) return Priority::Urgent;
    if (level.is_peripheral) return Priority::Peripheral;
    if (semantics.role == "heading") return Priority::Heading;
    const bool is_named = is_element(page_[index]) && !semantics.name.text.empty();
    return semantics.is_interactive() || is_named ? Priority::Control : Priority::Text;
  }

  void add_text(NodeIndex index) {
    if (page_[index].invisible || levels_.back().content != Content::All) return;
    if (text_node_ == no_node) {
      if (trim(page_[index].text).empty()) return;
      text_node_ = index;
      text_level_ = levels_.back();
    }
    text_ += page_[index].text;
    if (!options_.prune) end_text();
  }

  void end_text() {
    const NodeIndex node = std::exchange(text_node_, no_node);
    Semantics semantics{.role = "none", .name = {collapse_spaces(text_)}};
    text_.clear();
    if (node == no_node || semantics.name.text.empty()) return;
    const OutlineEntry& parent = entries_[text_level_.entry];
    const std::string& parent_name = parent.semantics.name.text;
    const bool repeats_parent = page_[node].parent == parent.node ? parent_name.contains(semantics.name.text)
                                                                  : parent_name == semantics.name.text;
    if (options_.prune && repeats_parent && is_element(page_[parent.node])) return;
    entries_.push_back(
        {node, text_level_.entry, true, priority_of(node, semantics, text_level_), std::move(semantics)});
  }

  const SemanticPage& semantic_page_;
  const Snapshot& page_;
  NodeIndex root_;
  OutlineOptions options_;
  std::vector<OutlineEntry> entries_;
  std::vector<Level> levels_;
  // The run of text that is being gathered.
  std::string text_;
  NodeIndex text_node_ = no_node;
  Level text_level_;
};

}  // namespace

std::vector<OutlineEntry> build_outline(const SemanticPage& page, NodeIndex root,
                                        const OutlineOptions& options) {
  return OutlineBuilder(page, root, options).run();
}

}  // namespace skiff::observe
