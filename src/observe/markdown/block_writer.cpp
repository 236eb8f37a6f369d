#include "observe/markdown/block_writer.h"

#include <algorithm>

namespace skiff::observe {
namespace {

// Deeper nesting adds no indent, which keeps the output linear in the page's size.
constexpr size_t max_depth = 24;

}  // namespace

void BlockWriter::add(std::string_view block) {
  if (block.empty()) return;
  if (wants_blank_line()) add_blank_line();
  needs_blank_line_ = false;
  for (size_t begin = 0; begin <= block.size();) {
    const size_t end = std::min(block.find('\n', begin), block.size());
    if (end == begin) {
      add_blank_line();
    } else {
      start_line();
      out_.append(block, begin, end - begin) += '\n';
    }
    begin = end + 1;
  }
}

void BlockWriter::open_quote() {
  if (containers_.size() == max_depth)
    ++ignored_containers_;
  else
    containers_.push_back({.marker = "> "});
}

void BlockWriter::open_item(std::string marker, bool follows_item) {
  const bool is_nested = !containers_.empty() && containers_.back().is_item;
  if (containers_.size() == max_depth)
    ++ignored_containers_;
  else
    containers_.push_back(
        {.marker = std::move(marker), .is_item = true, .is_tight = follows_item || is_nested});
}

void BlockWriter::close_container() {
  if (ignored_containers_) {
    --ignored_containers_;
    return;
  }
  if (containers_.back().has_content) needs_blank_line_ = true;
  containers_.pop_back();
}

bool BlockWriter::wants_blank_line() const {
  if (out_.empty()) return false;
  const auto fresh = std::ranges::find(containers_, false, &Container::has_content);
  if (fresh != containers_.end()) return !fresh->is_tight;
  return needs_blank_line_ || containers_.empty() || !containers_.back().is_item;
}

void BlockWriter::start_line() {
  for (Container& container : containers_) {
    out_ += container.is_item && container.has_content ? std::string_view("  ") : container.marker;
    container.has_content = true;
  }
}

void BlockWriter::add_blank_line() {
  const size_t start = out_.size();
  for (const Container& container : containers_)
    if (container.has_content) out_ += container.is_item ? "  " : "> ";
  while (out_.size() > start && out_.back() == ' ') out_.pop_back();
  out_ += '\n';
}

}  // namespace skiff::observe
