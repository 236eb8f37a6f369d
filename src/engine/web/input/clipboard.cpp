#include "engine/web/input/clipboard.h"

#include "engine/web/input/caret.h"
#include "engine/web/input/editing.h"
#include "engine/web/input/transfer_data.h"
#include "engine/web/uievents/transfer_events.h"

namespace skiff::web {
namespace {

decltype(TransferData::texts) clipboard;

bool fire_clipboard_event(Element& target, std::string_view type, DataTransfer& transfer) {
  ClipboardEventInit init;
  init.bubbles = init.cancelable = init.composed = true;
  init.clipboard_data = &transfer;
  return fire_event(target, *ClipboardEvent::create(type, init));
}

// False if a listener has cancelled it, and so chosen what is copied.
bool write_clipboard(Element& focused, std::string_view type) {
  DataTransfer& transfer = *DataTransfer::create();
  if (!fire_clipboard_event(focused, type, transfer)) {
    if (transfer.items().length() > 0) clipboard = TransferData::from(transfer).texts;
    return false;
  }
  std::string text = selected_text(focused);
  if (text.empty()) return false;
  clipboard = {{"text/plain", std::move(text)}};
  return true;
}

}  // namespace

void copy_selection(Element& focused) { write_clipboard(focused, "copy"); }

void cut_selection(Element& focused, bool is_by_script) {
  if (write_clipboard(focused, "cut")) perform_edit(focused, {"deleteByCut", "", is_by_script});
}

void paste(Element& focused) {
  const TransferData data{clipboard};
  if (fire_clipboard_event(focused, "paste", *data.expose(DataTransfer::Access::ReadOnly)) &&
      !data.plain_text().empty())
    perform_edit(focused, {"insertFromPaste", data.plain_text()});
}

}  // namespace skiff::web
