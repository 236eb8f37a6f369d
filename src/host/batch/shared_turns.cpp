#include "host/batch/shared_turns.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "base/strings.h"

namespace skiff::batch {

Result<std::unique_ptr<SharedTurns>> SharedTurns::adopt(int fd) {
  struct stat facts{};
  if (fstat(fd, &facts) != 0 || !S_ISSOCK(facts.st_mode))
    return fail(concat("descriptor ", fd, " is not a socket"));
  fcntl(fd, F_SETFD, FD_CLOEXEC);
  return std::make_unique<SharedTurns>(io::Fd(fd));
}

SharedTurns::SharedTurns(io::Fd socket)
    : stream_(std::move(socket), std::bind_front(&SharedTurns::receive, this)) {}

int64_t SharedTurns::ask(std::string_view host, int64_t lanes, io::Milliseconds rest) {
  grants_.try_emplace(++last_ticket_);
  stream_.write(
      Json{{"version", 1}, {"ask", last_ticket_}, {"host", host}, {"lanes", lanes}, {"rest_ms", rest}}
          .dump() +
      '\n');
  return last_ticket_;
}

void SharedTurns::give_back(int64_t ticket, io::Milliseconds rest, io::Milliseconds pause) {
  grants_.erase(ticket);
  stream_.write(Json{{"version", 1}, {"release", ticket}, {"rest_ms", rest}, {"pause_ms", pause}}.dump() +
                '\n');
}

void SharedTurns::receive(std::string_view bytes) {
  if (bytes.empty()) closed.resolve();
  for (const std::string& line : lines_.feed(bytes)) {
    const Json message = Json::parse(line).value_or(Json());
    if (!message["grant"].is_integer()) closed.resolve();
    if (const auto found = grants_.find(message["grant"].integer()); found != grants_.end())
      found->second.resolve();
  }
}

}  // namespace skiff::batch
