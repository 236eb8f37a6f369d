#pragma once

#include "engine/web/file/blob.h"

namespace skiff::web {

// https://w3c.github.io/FileAPI/#filelist-section
class FileList final : public js::Wrappable {
  SKIFF_INTERFACE(FileList);

 public:
  uint32_t length() const { return files_.size(); }
  File* item(uint32_t index) const { return index < files_.size() ? files_[index].Get() : nullptr; }

  void add(File& file) { files_.emplace_back(&file); }
  void clear() { files_.clear(); }

  void Trace(js::Visitor* visitor) const override {
    js::trace(visitor, files_);
    Wrappable::Trace(visitor);
  }

 private:
  std::vector<js::Member<File>> files_;
};

}  // namespace skiff::web
