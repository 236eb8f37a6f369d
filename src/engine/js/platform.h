#pragma once

#include <v8.h>

namespace skiff::js {

// V8's default platform starts threads at once, which a zygote cannot have, and reads the real clock.
v8::Platform& platform();

// Sends the isolate's foreground tasks to this thread's event loop.
void attach_isolate_to_this_thread(v8::Isolate* isolate);
void detach_isolate(v8::Isolate* isolate);

}  // namespace skiff::js
