#pragma once

#include "engine/js/realm.h"
#include "engine/js/to_js.h"

namespace skiff::js {

// Surrounds every run of page script. When the outermost one ends, microtasks run.
// https://html.spec.whatwg.org/#calling-scripts
class ScriptScope {
 public:
  ScriptScope();
  ~ScriptScope();
  ScriptScope(const ScriptScope&) = delete;
  ScriptScope& operator=(const ScriptScope&) = delete;

  static bool is_script_running();
};

// Does nothing while script is running.
void perform_microtask_checkpoint();

// Fires `error` at the running realm's global for what `caught` holds. Termination is not reported.
void report_exception(const v8::TryCatch& caught);
void report_exception(Local exception);

}  // namespace skiff::js
