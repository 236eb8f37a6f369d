#pragma once

#include "host/net/message.h"

namespace skiff::net {

// The MIME type that its extension stands for, or the empty string.
std::string_view type_of_file(std::string_view path);
Result<url::Url> url_of_file(const std::string& path);
// The path with its symbolic links resolved.
Result<std::string> path_of_file_url(const url::Url& url);
// The file as a response, typed by its extension.
Result<Response> open_file(const std::string& path);

}  // namespace skiff::net
