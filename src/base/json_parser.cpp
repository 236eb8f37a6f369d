#define BOOST_JSON_NO_LIB
#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/src.hpp>

#include "base/json.h"
#include "base/strings.h"

namespace skiff {
namespace {

constexpr size_t max_depth = 1000;

// Receives Boost.JSON's parse events. Finished values wait on a stack until their container closes.
class JsonBuilder {
 public:
  using ErrorCode = boost::system::error_code;
  using Text = boost::json::string_view;

  static constexpr size_t max_object_size = SIZE_MAX;
  static constexpr size_t max_array_size = SIZE_MAX;
  static constexpr size_t max_key_size = SIZE_MAX;
  static constexpr size_t max_string_size = SIZE_MAX;

  Json take() { return std::move(values_.back()); }

  static bool on_document_begin(ErrorCode&) { return true; }
  static bool on_document_end(ErrorCode&) { return true; }
  static bool on_object_begin(ErrorCode&) { return true; }
  static bool on_array_begin(ErrorCode&) { return true; }
  static bool on_number_part(Text, ErrorCode&) { return true; }
  static bool on_comment_part(Text, ErrorCode&) { return true; }
  static bool on_comment(Text, ErrorCode&) { return true; }

  bool on_object_end(size_t size, ErrorCode&) {
    Json::Object members;
    members.reserve(size);
    for (size_t i = size; i > 0; --i)
      members.emplace_back(std::move(keys_[keys_.size() - i]), std::move(values_[values_.size() - i]));
    keys_.resize(keys_.size() - size);
    values_.resize(values_.size() - size);
    return add(std::move(members));
  }
  bool on_array_end(size_t size, ErrorCode&) {
    const auto first = values_.end() - static_cast<ptrdiff_t>(size);
    Json::Array items(std::make_move_iterator(first), std::make_move_iterator(values_.end()));
    values_.erase(first, values_.end());
    return add(std::move(items));
  }
  bool on_string_part(Text part, size_t, ErrorCode&) {
    text_ += std::string_view(part);
    return true;
  }
  bool on_key_part(Text part, size_t size, ErrorCode& error) { return on_string_part(part, size, error); }
  bool on_key(Text last, size_t, ErrorCode&) {
    keys_.push_back(finish_text(last));
    return true;
  }
  bool on_string(Text last, size_t, ErrorCode&) { return add(finish_text(last)); }
  bool on_int64(int64_t number, Text, ErrorCode&) { return add(number); }
  bool on_uint64(uint64_t number, Text, ErrorCode&) { return add(number); }
  bool on_double(double number, Text, ErrorCode&) { return add(number); }
  bool on_bool(bool value, ErrorCode&) { return add(value); }
  bool on_null(ErrorCode&) { return add(nullptr); }

 private:
  bool add(Json value) {
    values_.push_back(std::move(value));
    return true;
  }
  std::string finish_text(Text last) {
    text_ += std::string_view(last);
    return std::exchange(text_, {});
  }

  std::vector<Json> values_;
  std::vector<std::string> keys_;
  std::string text_;
};

}  // namespace

Result<Json> Json::parse(std::string_view text) {
  boost::json::parse_options options;
  options.max_depth = max_depth;
  options.numbers = boost::json::number_precision::precise;
  options.allow_invalid_utf16 = true;
  boost::json::basic_parser<JsonBuilder> parser(options);
  boost::system::error_code error;
  const size_t read = parser.write_some(/*more=*/false, text.data(), text.size(), error);
  if (error) return fail(concat("invalid JSON at byte ", read, ": ", error.message()));
  if (read < text.size()) return fail(concat("invalid JSON at byte ", read, ": text after the value"));
  return parser.handler().take();
}

}  // namespace skiff
