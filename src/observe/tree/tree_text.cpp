#include "observe/tree/tree_text.h"

#include <algorithm>
#include <tuple>

#include "base/strings.h"
#include "base/unicode.h"
#include "observe/aria/roles.h"
#include "observe/controls.h"

namespace skiff::observe {
namespace {

constexpr size_t max_indent = 100;

std::string quoted(std::string_view text) {
  return concat('\'', replace_all(replace_all(text, "\r", ""), "\n", "\\n"), '\'');
}

std::string options_text(const Snapshot& page, NodeIndex select) {
  std::vector<std::string> values;
  for (const Option& option : select_options(page, select))
    values.push_back(quoted(option.value) + (option.selected ? "*" : ""));
  return concat(" options=[", join(values, ","), ']');
}

std::string line_for(const Snapshot& page, const OutlineEntry& entry, size_t indent) {
  constexpr auto checked_marks =
      std::to_array<std::string_view>({"", " [unchecked]", " [checked]", " [mixed]"});
  const Semantics& semantics = entry.semantics;
  std::string line = concat(std::string(indent, ' '), page[entry.node].backend_id);
  if (semantics.is_interactive()) line += semantics.disabled ? " [i:disabled]" : " [i]";
  if (!is_meaningless_role(semantics.role)) line += concat(' ', semantics.role);
  if (!semantics.name.text.empty()) line += concat(" '", semantics.name.text, '\'');
  if (!semantics.value.empty()) line += " value=" + quoted(semantics.value);
  line += checked_marks[static_cast<size_t>(semantics.checked)];
  if (semantics.expanded) line += *semantics.expanded ? " [expanded]" : " [collapsed]";
  if (page[entry.node].tag == Tag::Select) line += options_text(page, entry.node);
  return to_scalar_values(std::move(line += '\n'));
}

bool is_item(const OutlineEntry& entry) {
  return entry.semantics.role == "listitem" || entry.semantics.role == "row";
}

class TreeWriter {
 public:
  TreeWriter(const Snapshot& page, const std::vector<OutlineEntry>& outline)
      : page_(page), outline_(outline), lines_(outline.size()), child_indents_(outline.size()) {
    for (size_t index = 0; index < outline.size(); ++index) {
      const OutlineEntry& entry = outline[index];
      const size_t indent = index ? child_indents_[entry.parent] : 0;
      child_indents_[index] = std::min(indent + (entry.is_printed ? 1 : 0), max_indent);
      if (entry.is_printed) lines_[index] = line_for(page, entry, indent);
    }
  }

  TreeText write(size_t max_bytes, size_t offset) {
    std::string whole = join(lines_, "");
    if (offset == 0 && (max_bytes == 0 || whole.size() <= max_bytes)) return {std::move(whole)};
    rank_lines(max_bytes);
    offset = std::min(offset, order_.size());
    if (TreeText rest = render(offset, order_.size()); max_bytes == 0 || rest.text.size() <= max_bytes)
      return rest;
    // The notes take room too, so the largest count that fits is found by trial.
    size_t fits = offset;
    for (size_t too_many = order_.size(); fits + 1 < too_many;) {
      const size_t middle = (fits + too_many) / 2;
      (render(offset, middle).text.size() <= max_bytes ? fits : too_many) = middle;
    }
    return render(offset, fits);
  }

 private:
  // By priority; then the first line of every list item or row comes before the second of any.
  void rank_lines(size_t max_bytes) {
    std::vector<uint32_t> item_of(outline_.size(), no_node);
    std::vector<uint32_t> lines_in_item(outline_.size());
    std::vector<std::tuple<bool, Priority, uint32_t, uint32_t>> keys;
    for (uint32_t index = 1; index < outline_.size(); ++index) {
      const OutlineEntry& entry = outline_[index];
      const uint32_t item = item_of[index] = is_item(entry) ? index : item_of[entry.parent];
      if (!entry.is_printed) continue;
      // A line that says nothing itself comes with its first child. One that is too long must not hold up
      // others.
      const bool is_bare = entry.semantics.name.text.empty() && !entry.semantics.is_interactive();
      const bool can_wait = (is_bare && entry.priority != Priority::Urgent) ||
                            (max_bytes && lines_[index].size() > max_bytes / 2);
      keys.emplace_back(can_wait, entry.priority, item == no_node || can_wait ? 0 : lines_in_item[item]++,
                        index);
    }
    std::ranges::sort(keys);
    for (const auto& key : keys) order_.push_back(std::get<3>(key));
  }

  // Per entry, how many left-out lines its note counts. A part that is wholly left out has a note of its own,
  // so that it can be read by its id, unless it is small or one item among many.
  std::vector<uint32_t> count_left_out(const std::vector<bool>& is_kept, size_t end) const {
    constexpr uint32_t small_part = 5;
    std::vector<uint32_t> counts(outline_.size());
    for (size_t rank = end; rank < order_.size(); ++rank)
      counts[order_[rank]] = is_kept[order_[rank]] ? 0 : 1;
    for (size_t index = outline_.size() - 1; index > 0; --index) {
      const OutlineEntry& entry = outline_[index];
      const bool has_own_note =
          is_kept[index] || (is_kept[entry.parent] && counts[index] > small_part && is_part(entry));
      if (!has_own_note) counts[entry.parent] += std::exchange(counts[index], 0);
    }
    return counts;
  }

  static bool is_part(const OutlineEntry& entry) {
    return is_one_of(entry.semantics.role, {"banner", "navigation", "main", "complementary", "contentinfo",
                                            "region", "form", "list", "table", "Iframe"});
  }

  std::string note(uint32_t index, uint32_t count, bool is_kept) const {
    const std::string indent(child_indents_[is_kept ? index : outline_[index].parent], ' ');
    if (index == 0) return concat(indent, "[+", count, " more; raise maxBytes]\n");
    return concat(indent, "[+", count, " more @", page_[outline_[index].node].backend_id, "]\n");
  }

  // The lines of ranks `begin` to `end`, with their ancestors.
  TreeText render(size_t begin, size_t end) const {
    std::vector<bool> is_kept(outline_.size());
    is_kept[0] = true;
    for (size_t rank = begin; rank < end; ++rank)
      for (uint32_t index = order_[rank]; !is_kept[index]; index = outline_[index].parent)
        is_kept[index] = true;
    const std::vector<uint32_t> left_out = count_left_out(is_kept, end);

    TreeText result;
    size_t shown = 0;
    uint32_t open = no_node;
    const auto close_up_to = [&](uint32_t ancestor) {
      for (; open != ancestor; open = outline_[open].parent)
        if (left_out[open]) result.text += note(open, left_out[open], is_kept[open]);
    };
    for (uint32_t index = 0; index < outline_.size(); open = index++) {
      close_up_to(outline_[index].parent);
      if (!is_kept[index] || !outline_[index].is_printed) continue;
      result.text += lines_[index];
      ++shown;
    }
    close_up_to(no_node);
    result.text += concat("[showing ", shown, " of ", order_.size() + 1, " nodes; ");
    if (end < order_.size()) result.next_offset = end;
    result.text += result.next_offset ? concat("pass an @id as backendNodeId, or offset ", end, "]\n")
                                      : "no more follow]\n";
    return result;
  }

  const Snapshot& page_;
  const std::vector<OutlineEntry>& outline_;
  std::vector<std::string> lines_;
  std::vector<size_t> child_indents_;
  std::vector<uint32_t> order_;
};

}  // namespace

TreeText to_tree_text(const Snapshot& page, const std::vector<OutlineEntry>& outline, size_t max_bytes,
                      size_t offset) {
  return TreeWriter(page, outline).write(max_bytes, offset);
}

}  // namespace skiff::observe
