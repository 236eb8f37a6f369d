#pragma once

#include <gtest/gtest.h>

#include <fstream>
#include <optional>
#include <sstream>
#include <string>

namespace skiff::test {

// Conformance data lies beside the checkout, and tests run from the checkout's root.
inline const std::string shared_data_folder = "../shared/data/";

inline std::optional<std::string> read_shared_data(const std::string& path) {
  const std::ifstream file(shared_data_folder + path, std::ios::binary);
  if (!file) return std::nullopt;
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

}  // namespace skiff::test

// The bytes of a shared data file. Skips the test when the file is absent.
#define SHARED_DATA_OR_SKIP(path)                                                         \
  ({                                                                                      \
    auto shared_bytes = ::skiff::test::read_shared_data(path);                            \
    if (!shared_bytes) GTEST_SKIP() << ::skiff::test::shared_data_folder << " is absent"; \
    std::move(*shared_bytes);                                                             \
  })
