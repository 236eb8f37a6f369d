#pragma once

#include "engine/web/html/structured_clone.h"

// https://html.spec.whatwg.org/#posting-messages
namespace skiff::web {

class Window;
struct WindowPostMessageOptions;

Result<void> post_message(Window& target, js::Local message, std::string_view target_origin,
                          TransferList transfer);
Result<void> post_message(Window& target, js::Local message, const WindowPostMessageOptions& options);

}  // namespace skiff::web
