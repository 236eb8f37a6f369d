#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace skiff::web {

// `algorithm` is SHA-1, SHA-256, SHA-384 or SHA-512, in any case. Nothing for any other.
std::optional<std::string> compute_digest(std::string_view algorithm, std::string_view bytes);

// https://w3c.github.io/webappsec-subresource-integrity/#does-response-match-metadatalist
bool matches_integrity(std::string_view bytes, std::string_view metadata);

}  // namespace skiff::web
