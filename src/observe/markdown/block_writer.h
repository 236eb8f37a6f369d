#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace skiff::observe {

// Stacks finished blocks inside their quotes and list items. An item that gets no block leaves no trace.
class BlockWriter {
 public:
  void add(std::string_view block);
  void open_quote();
  // `follows_item` keeps the list tight.
  void open_item(std::string marker, bool follows_item);
  void close_container();
  // The next block must not read as a continuation of the last.
  void require_blank_line() { needs_blank_line_ = true; }

  size_t size() const { return out_.size(); }
  std::string take() { return std::move(out_); }

 private:
  struct Container {
    std::string marker;
    bool is_item = false;
    bool is_tight = false;
    bool has_content = false;
  };

  void start_line();
  void add_blank_line();
  bool wants_blank_line() const;

  std::string out_;
  std::vector<Container> containers_;
  size_t ignored_containers_ = 0;
  bool needs_blank_line_ = false;
};

}  // namespace skiff::observe
