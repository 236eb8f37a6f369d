#pragma once

#include "host/net/message.h"

namespace skiff::net {

Result<url::Url> url_of_file(const std::string& path);
// The path with its symbolic links resolved.
Result<std::string> path_of_file_url(const url::Url& url);
// The file as a response, typed by its extension.
Result<Response> open_file(const std::string& path);

}  // namespace skiff::net
