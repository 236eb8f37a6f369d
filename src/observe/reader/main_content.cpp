#include "observe/reader/main_content.h"

#include <algorithm>

#include "base/unicode.h"
#include "observe/markdown/table.h"
#include "observe/reader/furniture.h"

// Each paragraph has a worth: prose counts for it, and links and furniture against. The content is the
// element whose paragraphs are worth most together, narrowed while one child holds nearly all of its prose.
namespace skiff::observe {
namespace {

// Lengths count letters.
constexpr float sentence_length = 60;
constexpr float min_prose = 140;
constexpr float fragment_worth = 0.2F;
constexpr float furniture_cost = 0.3F;
constexpr float link_cost = 0.6F;
constexpr float trust_in_furniture = 0.25F;
constexpr float trust_in_comments = 0.02F;
constexpr float dominant_share = 0.8F;
constexpr float link_list_density = 0.6F;

// A Chinese, Japanese or Korean character says about as much as three Latin letters.
float text_length(std::string_view text) {
  size_t length = 0;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte > ' ' && !is_continuation_byte(c)) length += byte >= 0xE3 && byte <= 0xED ? 3 : 1;
  }
  return static_cast<float>(length);
}

struct Text {
  float plain = 0;
  float linked = 0;

  float total() const { return plain + linked; }
  void operator+=(const Text& more) {
    plain += more.plain;
    linked += more.linked;
  }
};

struct Measure {
  // The paragraph that a block's own inline content makes.
  Text own;
  // Of the subtree, less its furniture.
  Text text;
  float prose = 0;
  float worth = 0;
  // How far to believe that the content could be here.
  float trust = 1;
  NodeIndex block = no_node;
  Furniture furniture = Furniture::None;
  bool in_link = false;
  bool in_code = false;
  bool in_data_table = false;
};

class ContentFinder {
 public:
  ContentFinder(const Snapshot& page, NodeIndex root) : page_(page), root_(root), measures_(page.size()) {
    measure_paragraphs();
    add_up();
    assign_trust();
  }

  NodeIndex find_content() const {
    const auto standing = [&](NodeIndex index) { return measures_[index].worth * measures_[index].trust; };
    NodeIndex best = root_;
    for (NodeIndex index = root_; index < page_[root_].end; ++index)
      if (standing(index) >= standing(best)) best = index;
    if (measures_[best].prose < min_prose) return no_node;
    // One paragraph comes with the short lines, lists and tables around it.
    if (best != root_ && is_any(page_[best].tag, {Tag::P, Tag::Pre})) return page_[best].parent;
    for (NodeIndex child = dominant_child(best); child != no_node; child = dominant_child(best)) best = child;
    return best;
  }

  // The last main heading before the content's first sentence, unless it is a link, as a site's name is.
  NodeIndex find_title(NodeIndex content) const {
    NodeIndex title = no_node;
    for (NodeIndex index = root_; index < page_[content].end; ++index) {
      const Measure& measure = measures_[index];
      if (page_[index].tag == Tag::H1 && measure.text.plain > measure.text.linked) title = index;
      if (index >= content && measure.own.plain >= sentence_length) break;
    }
    return title;
  }

  bool is_clutter(NodeIndex index) const {
    const Measure& measure = measures_[index];
    if (measure.furniture != Furniture::None) return true;
    const bool is_link_list =
        measure.prose == 0 && measure.text.linked > link_list_density * measure.text.total();
    return is_link_list && !measure.in_data_table &&
           is_any(page_[index].tag, {Tag::Div, Tag::Section, Tag::Ul, Tag::Form});
  }

 private:
  void measure_paragraphs() {
    const bool reads_invisible = is_cloaked(page_);
    measures_[root_].block = root_;
    for (NodeIndex index = root_ + 1; index < page_[root_].end; ++index) {
      const Node& node = page_[index];
      if (node.unrendered) continue;
      const Measure& parent = measures_[node.parent];
      Measure& measure = measures_[index];
      measure.in_code = parent.in_code || is_any(node.tag, {Tag::Pre, Tag::Code});
      measure.in_link = parent.in_link || is_link(page_, index);
      measure.in_data_table = parent.in_data_table || (node.tag == Tag::Table && is_data_table(page_, index));
      measure.block = node.display == Display::Block ? index : parent.block;
      if (!measure.in_code) measure.furniture = furniture_hint(page_, index);
      if (node.kind != NodeKind::Text || (node.invisible && !reads_invisible)) continue;
      Text& paragraph = measures_[measure.block].own;
      (measure.in_link ? paragraph.linked : paragraph.plain) += text_length(node.text);
    }
  }

  // A hint is overruled for words in a sentence, and for a wrapper that has both a main heading and an
  // article.
  bool is_misleading_hint(NodeIndex index, NodeIndex next_main_heading) const {
    const Measure& measure = measures_[index];
    if (page_[index].display == Display::Inline && measures_[measure.block].own.plain >= sentence_length)
      return true;
    return next_main_heading < page_[index].end && measure.prose >= 4 * min_prose &&
           measure.furniture == Furniture::Other;
  }

  void add_up() {
    NodeIndex next_main_heading = no_node;
    for (NodeIndex index = page_[root_].end; index-- > root_;) {
      if (page_[index].unrendered) continue;
      Measure& measure = measures_[index];
      const bool is_prose =
          measure.own.plain >= sentence_length || (measure.in_code && measure.own.plain > 0);
      measure.text += measure.own;
      measure.prose += is_prose ? measure.own.plain : 0;
      measure.worth +=
          is_prose ? measure.own.plain : measure.own.plain * fragment_worth - measure.own.linked * link_cost;
      if (index == root_) break;
      if (page_[index].tag == Tag::H1) next_main_heading = index;
      if (is_misleading_hint(index, next_main_heading)) measure.furniture = Furniture::None;
      Measure& parent = measures_[page_[index].parent];
      if (measure.furniture != Furniture::None) {
        parent.worth -= measure.text.total() * furniture_cost;
        continue;
      }
      parent.text += measure.text;
      parent.prose += measure.prose;
      parent.worth += measure.worth;
    }
  }

  void assign_trust() {
    const std::array<float, 3> factors{1, trust_in_furniture, trust_in_comments};
    for (NodeIndex index = root_ + 1; index < page_[root_].end; ++index) {
      Measure& measure = measures_[index];
      measure.trust =
          std::min(measures_[page_[index].parent].trust, factors[static_cast<size_t>(measure.furniture)]);
    }
  }

  // An element whose own paragraphs or sections hold prose is the text itself, and is not narrowed.
  NodeIndex dominant_child(NodeIndex parent) const {
    const auto prose_of = [&](NodeIndex at) {
      return measures_[at].furniture == Furniture::None ? measures_[at].prose : 0;
    };
    const NodeIndex child = find_child(page_, parent, [&](NodeIndex at) {
      return prose_of(at) >= dominant_share * measures_[parent].prose;
    });
    if (child == no_node || measures_[parent].own.plain >= sentence_length) return no_node;
    if (is_any(page_[child].tag, {Tag::Pre, Tag::Ul, Tag::Ol, Tag::Blockquote})) return no_node;
    const NodeIndex part = find_child(page_, parent, [&](NodeIndex at) {
      const bool is_twin = page_[at].name == page_[child].name &&
                           page_.attribute(at, "class") == page_.attribute(child, "class");
      return prose_of(at) > 0 && (page_[at].tag == Tag::P || (at != child && is_twin));
    });
    return part == no_node ? child : no_node;
  }

  const Snapshot& page_;
  NodeIndex root_;
  std::vector<Measure> measures_;
};

}  // namespace

bool drop_clutter(const Snapshot& page, NodeIndex root, NodeSet& dropped) {
  const ContentFinder finder(page, root);
  const NodeIndex content = finder.find_content();
  if (content == no_node) return false;
  const NodeIndex title = finder.find_title(content);
  const auto leads_to = [&](NodeIndex index, NodeIndex kept) {
    return kept != no_node && contains(page, index, kept);
  };
  // On the way to the title, all else goes that would have gone with its wrapper.
  NodeIndex clutter_end = 0;
  for (NodeIndex index = root + 1; index < page[root].end; ++index) {
    const bool is_clutter = !contains(page, content, index) || (index != content && finder.is_clutter(index));
    if (is_clutter && contains(page, content, index)) clutter_end = std::max(clutter_end, page[index].end);
    if (index == title || page[index].tag == Tag::Head)
      index = page[index].end - 1;
    else if (!leads_to(index, content) && !leads_to(index, title))
      dropped[index] = is_clutter || index < clutter_end;
  }
  return true;
}

}  // namespace skiff::observe
