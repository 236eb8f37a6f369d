#include "host/browser/light/network/body_streams.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "host/browser/light/network/exchange.h"
#include "host/cdp/message.h"

namespace skiff::browser {
namespace {

constexpr int64_t default_read_bytes = 10 << 20;

auto unknown_handle() { return fail(cdp::bad_params, "Invalid stream handle"); }

}  // namespace

std::string BodyStreams::open(net::Response& response) {
  std::string handle = concat(prefix, ++last_handle_);
  streams_.emplace(handle, std::make_shared<Stream>(std::move(response.body), has_text_body(response)));
  return handle;
}

Task<Result<Json>> BodyStreams::read(Json params) {
  const auto found = streams_.find(params["handle"].string());
  if (found == streams_.end()) co_return unknown_handle();
  if (params.contains("offset"))
    co_return fail(cdp::bad_params,
                   "Read offset is specificed for a stream that does not support random access");
  const int64_t size = params["size"].integer(default_read_bytes);
  if (size <= 0) co_return fail(cdp::bad_params, "Invalid max read size");

  const std::shared_ptr<Stream> stream = found->second;
  const io::Semaphore::Permit turn = co_await stream->turn.acquire();
  if (stream->unread.empty()) stream->unread = CO_TRY(stream->body->read());
  const std::string part = stream->unread.substr(0, size);
  stream->unread.erase(0, part.size());
  // A part that ends inside a character goes as base64, so that no byte is lost.
  const bool is_text = stream->is_text && is_valid_utf8(part);
  co_return Json{
      {"base64Encoded", !is_text}, {"data", is_text ? part : base64_encode(part)}, {"eof", part.empty()}};
}

Result<void> BodyStreams::close(const std::string& handle) {
  if (streams_.erase(handle) == 0) return unknown_handle();
  return {};
}

}  // namespace skiff::browser
