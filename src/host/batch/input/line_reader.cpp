#include "host/batch/input/line_reader.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/strings.h"

namespace skiff::batch {
namespace {

constexpr size_t max_line_bytes = 16U << 20U;
constexpr std::string_view byte_order_mark = "\uFEFF";

}  // namespace

Result<LineReader> LineReader::open(const std::string& path, url::Encoding encoding) {
  LineReader reader;
  reader.name_ = path == "-" ? "<stdin>" : path;
  reader.file_ = io::Fd(path == "-" ? dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!reader.file_) return io::system_failure("cannot read " + reader.name_);
  reader.encoding_ = encoding;
  return reader;
}

std::string LineReader::place(int64_t line) const { return concat(name_, ':', line); }

Result<void> LineReader::end_line() {
  const int64_t line = number_ + std::ssize(lines_) + 1;
  if (partial_.contains('\0'))
    return fail(concat(place(line),
                       " is not text; save a spreadsheet as CSV, unpack an archive, or name the encoding "
                       "with --input-encoding"));
  if (decoder_->saw_error() && partial_.contains("\uFFFD"))
    return fail(concat(place(line), " is not ", encoding_.name(),
                       "; name the file's encoding, as in --input-encoding windows-1252"));
  // Files that were joined have one in the middle.
  if (partial_.starts_with(byte_order_mark)) partial_.erase(0, byte_order_mark.size());
  lines_.push_back(std::exchange(partial_, {}));
  return {};
}

Result<void> LineReader::read_more() {
  std::vector<char> buffer(16U << 10U);
  const ssize_t size = read(file_.get(), buffer.data(), buffer.size());
  if (size < 0) return errno == EINTR ? Result<void>() : io::system_failure("cannot read " + name_);
  has_ended_ = size == 0;
  undecoded_.append(buffer.data(), size);
  if (!decoder_) {
    if (!has_ended_ && undecoded_.size() < byte_order_mark.size()) return {};
    encoding_ = url::Encoding::for_byte_order_mark(undecoded_).value_or(encoding_);
    decoder_ = url::Decoder::create(encoding_);
  }
  std::string text;
  decoder_->decode(std::exchange(undecoded_, {}), has_ended_, text);
  for (const char c : text) {
    if (std::exchange(follows_carriage_return_, c == '\r') && c == '\n') continue;
    if (c == '\r' || c == '\n')
      TRY(end_line());
    else
      partial_ += c;
  }
  if (partial_.size() > max_line_bytes)
    return fail(concat(place(number_ + std::ssize(lines_) + 1), " is longer than 16 MiB"));
  return has_ended_ && !partial_.empty() ? end_line() : Result<void>();
}

Result<void> LineReader::read_ahead(size_t count) {
  while (lines_.size() < count && !has_ended_) TRY(read_more());
  return {};
}

Result<std::optional<std::string>> LineReader::next() {
  TRY(read_ahead(1));
  if (lines_.empty()) return std::nullopt;
  std::string line = std::move(lines_.front());
  lines_.pop_front();
  ++number_;
  return line;
}

Result<std::vector<std::string>> LineReader::peek(size_t count) {
  TRY(read_ahead(count));
  return std::vector(lines_.begin(), lines_.begin() + static_cast<ptrdiff_t>(std::min(count, lines_.size())));
}

}  // namespace skiff::batch
