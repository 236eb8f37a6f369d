#pragma once

#include <memory>
#include <variant>

#include "engine/js/from_js.h"

namespace skiff::web {

class Blob;
struct BlobPropertyBag;
struct FilePropertyBag;

using SharedBytes = std::shared_ptr<const std::string>;
using BlobPart = std::variant<js::BufferSource, Blob*, std::string>;

inline SharedBytes share_bytes(std::string bytes) {
  return std::make_shared<const std::string>(std::move(bytes));
}

// https://w3c.github.io/FileAPI/#blob-section
class Blob : public js::Wrappable {
  SKIFF_INTERFACE(Blob);

 public:
  Blob(SharedBytes contents, std::string_view type);
  ~Blob() override = default;
  static Blob* create(const std::optional<std::vector<BlobPart>>& parts, const BlobPropertyBag& options);

  const SharedBytes& contents() const { return contents_; }
  size_t size() const { return contents_->size(); }
  const std::string& type() const { return type_; }
  Blob* slice(std::optional<int64_t> start, std::optional<int64_t> end,
              const std::optional<std::string>& type) const;
  Result<js::Local> stream() const;
  js::Promise* text() const;
  js::Promise* array_buffer() const;
  js::Promise* bytes() const;

 private:
  SharedBytes contents_;
  std::string type_;
};

// https://w3c.github.io/FileAPI/#file-section
class File final : public Blob {
  SKIFF_INTERFACE(File);

 public:
  // `last_modified` is in milliseconds since 1970; the default is now.
  File(SharedBytes contents, std::string_view type, std::string name,
       std::optional<int64_t> last_modified = {});
  static File* create(const std::vector<BlobPart>& parts, std::string name, const FilePropertyBag& options);

  const std::string& name() const { return name_; }
  int64_t last_modified() const { return last_modified_; }

 private:
  std::string name_;
  int64_t last_modified_;
};

}  // namespace skiff::web
