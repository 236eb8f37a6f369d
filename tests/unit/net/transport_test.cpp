#include "host/net/transport.h"

#include <arpa/inet.h>
#include <gtest/gtest.h>

#include "base/strings.h"
#include "host/io/fd.h"

namespace skiff::net {
namespace {

// A loopback port that takes connections and never answers.
class SilentServer {
 public:
  SilentServer() : socket_(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0)) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    EXPECT_EQ(bind(socket_.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
    listen(socket_.get(), 1);
    getsockname(socket_.get(), reinterpret_cast<sockaddr*>(&address), &size);
    url = url::Url::parse(concat("http://localhost:", ntohs(address.sin_port))).value();
  }

  bool was_reached() const { return static_cast<bool>(io::Fd(accept(socket_.get(), nullptr, nullptr))); }

  url::Url url;

 private:
  io::Fd socket_;
};

ErrorKind failure_of(const Options& options, Request request) {
  Transport transport(options);
  return io::run_until_done(transport.send(std::move(request))).error().kind;
}

TEST(Transport, ChecksAddressesAfterResolvingAName) {
  const SilentServer server;
  Options options{.timeout = 200};
  options.addresses.block_private_networks();
  EXPECT_EQ(failure_of(options, {server.url}), cause::address_blocked);
  EXPECT_FALSE(server.was_reached());

  ASSERT_TRUE(options.addresses.allow_private("localhost"));
  EXPECT_EQ(failure_of(options, {server.url}), cause::timed_out);
  EXPECT_TRUE(server.was_reached());
}

TEST(Transport, RefusesTextThatWouldAddToTheRequest) {
  const SilentServer server;
  EXPECT_EQ(failure_of({}, {.url = server.url, .method = "GET /other"}), cause::invalid_request);
  EXPECT_EQ(failure_of({}, {.url = server.url, .headers = {{"A", "b\r\nC: d"}}}), cause::invalid_request);
  EXPECT_EQ(failure_of({}, {.url = server.url, .headers = {{"A: b\r\nC", "d"}}}), cause::invalid_request);
  EXPECT_FALSE(server.was_reached());
}

}  // namespace
}  // namespace skiff::net
