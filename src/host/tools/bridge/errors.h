#pragma once

#include "base/result.h"

// The error types that replies and receipts name.
namespace skiff::tools::bridge {

inline constexpr ErrorKind value_error{"ValueError"};
inline constexpr ErrorKind timeout_error{"TimeoutError"};
inline constexpr ErrorKind file_not_found_error{"FileNotFoundError"};
inline constexpr ErrorKind permission_error{"PermissionError"};
inline constexpr ErrorKind runtime_error{"RuntimeError"};

// Which of those an error of any layer counts as.
std::string_view type_of(const Error& error);
// "<Type>: <message>"
std::string describe(const Error& error);

}  // namespace skiff::tools::bridge
