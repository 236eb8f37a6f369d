#include "engine/web/input/file_chooser.h"

#include "engine/web/dom/document.h"
#include "engine/web/html/forms/form_state.h"
#include "engine/web/html/forms/html_input_element.h"
#include "engine/web/html/user_activation.h"

namespace skiff::web {

void open_file_chooser(HTMLInputElement& input) {
  if (on_file_chooser && input.document().window() && !is_disabled(input) && has_user_activation())
    on_file_chooser(input);
}

}  // namespace skiff::web
