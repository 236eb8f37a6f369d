// The fake stack would hide pointers from the collector. Processes end by _exit, without freeing anything.
extern "C" const char* __asan_default_options() {
  return "detect_stack_use_after_return=0:detect_leaks=0:quarantine_size_mb=32:allocator_may_return_null=1:"
         "log_path=" REPORT_PATH;
}

extern "C" const char* __ubsan_default_options() { return "print_stacktrace=1:log_path=" REPORT_PATH; }
