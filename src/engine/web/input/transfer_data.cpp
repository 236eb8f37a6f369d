#include "engine/web/input/transfer_data.h"

namespace skiff::web {

TransferData TransferData::from(const DataTransfer& transfer) {
  TransferData data;
  for (const DataTransferItem* item : transfer.items().all()) {
    if (File* file = item->get_as_file())
      data.files.emplace_back(file);
    else
      data.texts.emplace_back(item->type(), item->text());
  }
  return data;
}

DataTransfer* TransferData::expose(DataTransfer::Access access) const {
  const bool hides = access == DataTransfer::Access::Protected;
  DataTransfer* transfer = DataTransfer::create();
  for (const auto& [type, text] : texts) transfer->set_data(type, hides ? "" : text);
  for (File* file : files)
    transfer->items().add(hides ? *js::make<File>(share_bytes(""), file->type(), "", 0) : *file);
  if (hides) transfer->files().clear();
  transfer->set_access(access);
  return transfer;
}

std::string_view TransferData::plain_text() const {
  for (const auto& [type, text] : texts)
    if (type == "text/plain") return text;
  return {};
}

}  // namespace skiff::web
