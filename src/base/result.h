#pragma once

#include <expected>
#include <string>
#include <string_view>
#include <utility>

namespace skiff {

// What sort of failure it is. Each layer declares its kinds as constants; `name` is a literal.
struct ErrorKind {
  std::string_view name;

  constexpr bool operator==(const ErrorKind&) const = default;
};

struct Error {
  ErrorKind kind;
  std::string message;
};

template <class T>
using Result = std::expected<T, Error>;

inline std::unexpected<Error> fail(ErrorKind kind, std::string message) {
  return std::unexpected(Error{kind, std::move(message)});
}

// A failure that only its message describes.
inline std::unexpected<Error> fail(std::string message) { return fail(ErrorKind{}, std::move(message)); }

}  // namespace skiff

// The value of a Result; on failure, the enclosing function returns the error.
#define TRY(...)                                        \
  ({                                                    \
    auto tried = (__VA_ARGS__);                         \
    if (!tried) [[unlikely]]                            \
      return std::unexpected(std::move(tried.error())); \
    *std::move(tried);                                  \
  })
