#include "engine/web/messaging/window_messaging.h"

#include "base/strings.h"
#include "engine/web/html/message_event.h"
#include "engine/web/html/window.h"
#include "idl/window_post_message_options.h"

namespace skiff::web {
namespace {

// The window of the calling script: `parent.postMessage` itself belongs to the parent's realm.
Window& incumbent_window() {
  const js::Realm* realm = js::Realm::of(js::isolate()->GetIncumbentContext());
  return static_cast<Window&>((realm ? *realm : js::Realm::current()).global());
}

}  // namespace

Result<void> post_message(Window& target, js::Local message, std::string_view target_origin,
                          TransferList transfer) {
  Window& source = incumbent_window();
  std::optional<url::Origin> required;
  if (target_origin == "/") {
    required = source.origin();
  } else if (target_origin != "*") {
    const std::optional<url::Url> url = url::Url::parse(target_origin);
    if (!url) return fail(DomError::Syntax, concat("Invalid target origin '", target_origin, "'."));
    required = url->origin();
  }
  SerializedValue serialized = TRY(serialize(message, transfer));
  target.queue_task([&target, source = js::Persistent<Window>(&source), origin = source.origin().serialize(),
                     required = std::move(required), serialized = std::move(serialized)] {
    if (!required || required->is_same_origin(target.origin()))
      return fire_message(target, serialized, origin, source);
    source->log_error(concat("postMessage: the target origin ", required->serialize(),
                             " is not the recipient's, ", target.origin().serialize(), '.'));
  });
  return {};
}

Result<void> post_message(Window& target, js::Local message, const WindowPostMessageOptions& options) {
  return post_message(target, message, options.target_origin, options.transfer);
}

}  // namespace skiff::web
