#pragma once

#include "host/agent/model/message.h"

namespace skiff::agent {

// Adds a file to a user's message: text inline, and other kinds beside it.
Result<void> attach_file(Message& message, const std::string& path);

}  // namespace skiff::agent
