#pragma once

#include <functional>

#include "engine/devtools/execution_contexts.h"
#include "engine/devtools/session.h"

// Running a client's script.
namespace skiff::devtools {

// The context that a command names under `id_key` or `uniqueContextId`; else the main frame's own.
Result<const ExecutionContext*> context_of(Session& session, const Command& command, std::string_view id_key);

struct HeldValue {
  js::Local value;
  const ExecutionContext& context;
  std::string group;
};
Result<HeldValue> find_held(Session& session, const std::string& object_id);

// Runs `script` in the context and answers as Runtime.evaluate does, later if it must await a promise.
Outcome run_and_reply(Session& session, const Command& command, const ExecutionContext& context,
                      const WrapOptions& options, const std::function<Result<js::Local>()>& script);

Outcome evaluate(Session& session, const Command& command);
Outcome call_function_on(Session& session, const Command& command);
Outcome await_promise(Session& session, const Command& command);

// The reply for a script that threw, as the `exceptionDetails` and the `result`.
Json exception_reply(RemoteObjects& objects, const v8::TryCatch& caught, const WrapOptions& options);

// runtime_inspection.cpp
Outcome get_properties(Session& session, const Command& command);
Outcome query_objects(Session& session, const Command& command);
Outcome get_exception_details(Session& session, const Command& command);
Outcome get_lexical_names(Session& session, const Command& command);
Outcome get_heap_usage();

}  // namespace skiff::devtools
