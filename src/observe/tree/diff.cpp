#include "observe/tree/diff.h"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "base/strings.h"
#include "base/unicode.h"

namespace skiff::observe {
namespace {

struct Line {
  std::string_view id;
  std::string_view rest;
};

struct Change {
  char mark;
  Line line;
};

std::vector<Line> parse_lines(std::string_view tree) {
  std::vector<Line> lines;
  for (const std::string_view indented : split(tree, '\n')) {
    const std::string_view line = trim(indented);
    if (line.empty() || !is_ascii_digit(line[0])) continue;
    const size_t space = std::min(line.find(' '), line.size());
    lines.push_back({line.substr(0, space), line.substr(space)});
  }
  return lines;
}

// Content that was redrawn as it was has not changed. A redrawn control has, since its id is needed.
void drop_redrawn(std::vector<Change>& changes) {
  std::unordered_map<std::string_view, std::vector<Change*>> removed;
  for (Change& change : changes) {
    if (change.mark == '~' || change.line.rest.starts_with(" [i")) continue;
    std::vector<Change*>& twins = removed[change.line.rest];
    if (change.mark == '-') {
      twins.push_back(&change);
    } else if (!twins.empty()) {
      change.mark = twins.back()->mark = 0;
      twins.pop_back();
    }
  }
  std::erase_if(changes, [](const Change& change) { return change.mark == 0; });
}

std::vector<Change> find_changes(const std::vector<Line>& before, const std::vector<Line>& after) {
  std::unordered_map<std::string_view, std::string_view> old_lines;
  std::unordered_map<std::string_view, std::string_view> new_lines;
  for (const Line& line : before) old_lines.emplace(line.id, line.rest);
  for (const Line& line : after) new_lines.emplace(line.id, line.rest);
  std::vector<Change> changes;
  for (const Line& line : before)
    if (!new_lines.contains(line.id)) changes.push_back({'-', line});
  for (const Line& line : after) {
    const auto old = old_lines.find(line.id);
    if (old == old_lines.end() || old->second != line.rest)
      changes.push_back({old == old_lines.end() ? '+' : '~', line});
  }
  drop_redrawn(changes);
  return changes;
}

std::string format(const Change& change, size_t max_line_bytes = SIZE_MAX) {
  const std::string_view rest = truncate_utf8(change.line.rest, max_line_bytes);
  return concat(change.mark, ' ', change.line.id, rest, rest.size() < change.line.rest.size() ? "…\n" : "\n");
}

}  // namespace

std::string diff_trees(std::string_view before, std::string_view after, size_t max_bytes) {
  std::vector<Change> changes = find_changes(parse_lines(before), parse_lines(after));
  std::string text;
  for (const Change& change : changes) text += format(change);
  if (max_bytes == 0 || text.size() <= max_bytes) return text;

  constexpr size_t note_bytes = 40;
  std::ranges::stable_partition(changes, [](const Change& change) { return change.mark != '-'; });
  text.clear();
  for (size_t count = 0; count < changes.size(); ++count) {
    const std::string line = format(changes[count], max_bytes / 4);
    if (text.size() + line.size() + note_bytes > max_bytes)
      return concat(text, "[+", changes.size() - count, " more changes; read tree]\n");
    text += line;
  }
  return text;
}

}  // namespace skiff::observe
