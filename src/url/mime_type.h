#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "url/encoding.h"

namespace skiff::url {

// https://mimesniff.spec.whatwg.org/#mime-type-representation
class MimeType {
 public:
  // Header bytes must first be made text with from_latin1().
  static std::optional<MimeType> parse(std::string_view text);
  // From all Content-Type values, joined by commas.
  // https://fetch.spec.whatwg.org/#concept-header-extract-mime-type
  static std::optional<MimeType> extract(std::string_view content_type);
  // `essence` is a valid "type/subtype" in lower case.
  explicit MimeType(std::string essence) : essence_(std::move(essence)) {}

  const std::string& essence() const { return essence_; }
  std::string_view type() const { return std::string_view(essence_).substr(0, essence_.find('/')); }
  std::string_view subtype() const { return std::string_view(essence_).substr(essence_.find('/') + 1); }
  std::optional<std::string_view> parameter(std::string_view name) const;
  void set_parameter(std::string_view name, std::string value);
  // The encoding that the charset parameter names.
  std::optional<Encoding> encoding() const;
  std::string serialize() const;

  // https://mimesniff.spec.whatwg.org/#mime-type-groups
  bool is_html() const { return essence_ == "text/html"; }
  bool is_image() const { return type() == "image"; }
  bool is_audio_or_video() const;
  bool is_font() const;
  bool is_zip_based() const;
  bool is_archive() const;
  bool is_xml() const;
  bool is_scriptable() const { return is_xml() || is_html() || essence_ == "application/pdf"; }
  bool is_javascript() const;
  bool is_json() const;

 private:
  std::string essence_;
  std::vector<std::pair<std::string, std::string>> parameters_;
};

// https://mimesniff.spec.whatwg.org/#javascript-mime-type-essence-match
bool is_javascript_essence(std::string_view text);

}  // namespace skiff::url
