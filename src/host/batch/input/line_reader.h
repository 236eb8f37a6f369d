#pragma once

#include <deque>

#include "host/io/fd.h"
#include "url/encoding.h"

namespace skiff::batch {

// The lines of a file of any size, as UTF-8. They may end in LF, CRLF or CR.
class LineReader {
 public:
  // "-" is standard input. A byte order mark overrides `encoding`.
  static Result<LineReader> open(const std::string& path, url::Encoding encoding);

  // Nothing at the end.
  Result<std::optional<std::string>> next();
  // The lines that next() will give, up to `count` of them.
  Result<std::vector<std::string>> peek(size_t count);
  // Of the line that next() gave last, from 1.
  int64_t number() const { return number_; }
  // "<file>:<line>"
  std::string place(int64_t line) const;
  const std::string& name() const { return name_; }

 private:
  LineReader() = default;
  Result<void> read_ahead(size_t count);
  Result<void> read_more();
  Result<void> end_line();

  std::string name_;
  io::Fd file_;
  url::Encoding encoding_;
  std::unique_ptr<url::Decoder> decoder_;
  std::string undecoded_;
  std::string partial_;
  std::deque<std::string> lines_;
  int64_t number_ = 0;
  bool follows_carriage_return_ = false;
  bool has_ended_ = false;
};

}  // namespace skiff::batch
