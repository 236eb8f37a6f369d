#pragma once

#include <string>

#include "base/result.h"
#include "url/encoding.h"

namespace skiff::web {

class FormData;

struct MultipartBody {
  std::string bytes;
  // With the boundary.
  std::string content_type;
};

// https://html.spec.whatwg.org/#multipart/form-data-encoding-algorithm
MultipartBody encode_multipart(const FormData& form, url::Encoding encoding = {});
Result<FormData*> parse_multipart(std::string_view bytes, std::string_view boundary);

}  // namespace skiff::web
