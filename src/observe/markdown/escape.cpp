#include "observe/markdown/escape.h"

#include <algorithm>

#include "base/strings.h"

// https://spec.commonmark.org/0.31.2/
namespace skiff::observe {
namespace {

constexpr size_t npos = std::string_view::npos;

bool is_punctuation(char c) { return c > ' ' && c < 0x7F && !is_ascii_alphanumeric(c); }
bool is_space(char c) { return c == ' ' || c == '\n'; }

class Escaper {
 public:
  Escaper(std::string_view text, const std::vector<Ink>& ink) : text_(text), ink_(ink) {}

  std::string run(InlineContext context) {
    if (context == InlineContext::Paragraph) mark_line_starts();
    if (context == InlineContext::Heading) mark_closing_hashes();
    mark_delimiters('*');
    mark_delimiters('_');
    mark_delimiters('~');
    mark_backticks();
    mark_brackets();
    mark_single_characters(context == InlineContext::Cell);
    return with_backslashes();
  }

 private:
  struct Run {
    size_t begin, end;
    bool opens, closes;
  };

  char at(size_t position) const { return position < text_.size() ? text_[position] : '\n'; }
  bool is_markup(size_t position) const { return position < ink_.size() && ink_[position] == Ink::Markup; }
  size_t run_end(size_t position) const {
    return std::min(text_.find_first_not_of(text_[position], position), text_.size());
  }
  void mark(size_t position) {
    if (!is_markup(position)) marks_.push_back(position);
  }
  void mark(size_t begin, size_t end) {
    for (; begin < end; ++begin) mark(begin);
  }

  void mark_line_starts() {
    for (size_t begin = 0; begin < text_.size();) {
      const size_t end = std::min(text_.find('\n', begin), text_.size());
      if (end > begin) mark_block_opener(begin, text_.substr(begin, end - begin));
      begin = end + 1;
    }
  }

  void mark_block_opener(size_t begin, std::string_view line) {
    const char first = line[0];
    const size_t run = run_end(begin) - begin;
    const auto holds_only = [&](std::string_view allowed) { return line.find_first_not_of(allowed) == npos; };
    const bool is_item = (first == '-' || first == '+' || first == '*') && is_space(at(begin + 1));
    const bool is_heading = first == '#' && run <= 6 && is_space(at(begin + run));
    const bool is_fence = (first == '`' || first == '~') && run >= 3;
    const bool is_rule = (holds_only("* ") || holds_only("_ ")) && line.size() >= 3;
    const bool is_underline = (holds_only("-|: ") && line.contains('-')) || (begin > 0 && holds_only("="));
    if (is_item || is_heading || is_fence || is_rule || is_underline || first == '>') mark(begin);
    const size_t digits = line.find_first_not_of("0123456789");
    if (digits > 0 && digits <= 9 && (line[digits] == '.' || line[digits] == ')') &&
        is_space(at(begin + digits + 1)))
      mark(begin + digits);
  }

  void mark_closing_hashes() {
    const size_t last = text_.find_last_not_of('#');
    if (text_.ends_with('#') && (last == npos || text_[last] == ' ')) mark(last + 1);
  }

  // https://spec.commonmark.org/0.31.2/#left-flanking-delimiter-run
  Run delimiter_run(size_t begin) const {
    const size_t end = run_end(begin);
    const char before = at(begin - 1);
    const char after = at(end);
    const bool left =
        !is_space(after) && (!is_punctuation(after) || is_space(before) || is_punctuation(before));
    const bool right =
        !is_space(before) && (!is_punctuation(before) || is_space(after) || is_punctuation(after));
    if (text_[begin] == '~' && end - begin < 2) return {begin, end, false, false};
    if (text_[begin] != '_') return {begin, end, left, right};
    return {begin, end, left && (!right || is_punctuation(before)),
            right && (!left || is_punctuation(after))};
  }

  void mark_delimiters(char delimiter) {
    std::vector<Run> runs;
    size_t first_opener = npos;
    size_t last_closer = 0;
    for (size_t begin = text_.find(delimiter); begin != npos;
         begin = text_.find(delimiter, runs.back().end)) {
      const Run& run = runs.emplace_back(delimiter_run(begin));
      if (run.opens) first_opener = std::min(first_opener, begin);
      if (run.closes) last_closer = begin;
    }
    for (const Run& run : runs) {
      const bool touches_markup = is_markup(run.begin) || is_markup(run.end - 1);
      if (touches_markup || (run.opens && last_closer > run.begin) ||
          (run.closes && first_opener < run.begin))
        mark(run.begin, run.end);
    }
  }

  void mark_backticks() {
    const size_t first = text_.find('`');
    if (first == npos || text_.find('`', first + 1) == npos) return;
    for (size_t position = first; position != npos; position = text_.find('`', position + 1)) mark(position);
  }

  void mark_brackets() {
    std::vector<size_t> open;
    std::vector<size_t> open_in_link;
    for (size_t position = 0; position < text_.size(); ++position) {
      if (is_markup(position)) {
        for (const size_t unclosed : open_in_link) mark(unclosed);
        open_in_link.clear();
        continue;
      }
      const bool in_link = ink_[position] == Ink::LinkText;
      std::vector<size_t>& stack = in_link ? open_in_link : open;
      if (text_[position] == '[') stack.push_back(position);
      if (text_[position] != ']') continue;
      if (stack.empty()) {
        if (in_link) mark(position);
        continue;
      }
      const bool is_definition = at(position + 1) == ':' && at(stack.back() - 1) == '\n';
      if (at(position + 1) == '(' || is_definition) {
        mark(stack.back());
        mark(position);
      }
      stack.pop_back();
    }
  }

  bool starts_entity(size_t ampersand) const {
    const size_t name = ampersand + (at(ampersand + 1) == '#' ? 2 : 1);
    size_t end = name;
    while (is_ascii_alphanumeric(at(end))) ++end;
    return end > name && at(end) == ';';
  }

  bool starts_tag(size_t position, size_t last_closer) const {
    const char next = at(position + 1);
    if (!is_ascii_alpha(next) && next != '/' && next != '!' && next != '?') return false;
    return (last_closer != npos && last_closer > position) || at(position - 1) == '\n';
  }

  void mark_single_characters(bool in_cell) {
    const size_t last_closer = text_.rfind('>');
    for (size_t position = 0; position < text_.size(); ++position) {
      const char c = text_[position];
      if (c == '|' && in_cell) marks_.push_back(position);  // even code and URLs end at a bare pipe
      const char next = position + 1 < text_.size() ? text_[position + 1] : ' ';
      if ((c == '\\' && (is_punctuation(next) || next == '\n')) || (c == '&' && starts_entity(position)) ||
          (c == '<' && starts_tag(position, last_closer)) ||
          (c == '!' && next == '[' && is_markup(position + 1)))
        mark(position);
    }
  }

  std::string with_backslashes() {
    std::ranges::sort(marks_);
    marks_.erase(std::ranges::unique(marks_).begin(), marks_.end());
    std::string out;
    size_t copied = 0;
    for (const size_t position : marks_) {
      out.append(text_, copied, position - copied) += '\\';
      copied = position;
    }
    out.append(text_, copied);
    return out;
  }

  std::string_view text_;
  const std::vector<Ink>& ink_;
  std::vector<size_t> marks_;
};

bool has_balanced_parentheses(std::string_view text) {
  int depth = 0;
  for (const char c : text) {
    if (c == '(') ++depth;
    if (c == ')' && --depth < 0) return false;
  }
  return depth == 0;
}

}  // namespace

std::string escape_markdown(std::string_view text, const std::vector<Ink>& ink, InlineContext context) {
  return Escaper(text, ink).run(context);
}

std::string link_destination(std::string_view url) {
  if (std::ranges::all_of(url, [](char c) { return c > ')' && c != '<' && c != '\\'; }))
    return std::string(url);
  const bool is_balanced = has_balanced_parentheses(url);
  std::string out;
  for (const char c : url) {
    if (c == '\n' || c == '\r' || c == '\t') continue;
    if (c == '\\' || c == '<' || (!is_balanced && (c == '(' || c == ')'))) out += '\\';
    if (c == ' ')
      out += "%20";
    else
      out += c;
  }
  return out;
}

size_t longest_backtick_run(std::string_view text) {
  size_t longest = 0;
  size_t run = 0;
  for (const char c : text) {
    run = c == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return longest;
}

}  // namespace skiff::observe
