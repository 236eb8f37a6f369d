#pragma once

#include "engine/web/uievents/data_transfer.h"

namespace skiff::web {

// What a drag carries, or the clipboard holds.
struct TransferData {
  static TransferData from(const DataTransfer& transfer);
  // A copy for one event. A protected one shows the types alone.
  DataTransfer* expose(DataTransfer::Access access) const;
  std::string_view plain_text() const;
  void Trace(js::Visitor* visitor) const { js::trace(visitor, files); }

  // Types with their texts.
  std::vector<std::pair<std::string, std::string>> texts;
  std::vector<js::Member<File>> files;
};

}  // namespace skiff::web
