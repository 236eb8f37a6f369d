#include "host/batch/journal.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/strings.h"
#include "host/io/files.h"

namespace skiff::batch {
namespace {

using Row = store::Sqlite::Row;

// As the pragmas below set them. The first spells "Skfb".
constexpr int64_t application_id = 1399547490;
constexpr int64_t state_version = 1;

bool is_sqlite_of_ours(const std::string& path) {
  const io::Fd file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 72> header{};
  const ssize_t size = read(file.get(), header.data(), header.size());
  return size <= 0 || std::string_view(header.data(), size).ends_with("Skfb");
}

std::vector<std::string> differences(const Json& before, const Json& now) {
  std::vector<std::string> names;
  for (const auto& [name, value] : now.members())
    if (before[name] != value) names.push_back(name);
  return names;
}

}  // namespace

Result<std::unique_ptr<Journal>> Journal::open(const std::string& path) {
  auto journal = std::make_unique<Journal>();
  TRY(journal->open_output(path));
  if (const Result<void> opened = journal->open_database(); !opened)
    return opened.error().message.starts_with("SQLite")
               ? fail(concat("cannot use ", journal->state_path_, ": ", opened.error().message))
               : std::unexpected(opened.error());
  return journal;
}

bool Journal::writes_to_terminal() const { return isatty(output_.get()) != 0; }

std::unexpected<Error> Journal::refuse(std::string_view reason) const {
  return fail(concat(name_, ' ', reason, "; name another --output, or delete it to start again"));
}

Result<void> Journal::open_output(const std::string& path) {
  if (path.empty() || is_one_of(path, {"-", "/dev/stdout"})) {
    output_ = io::Fd(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));
    return {};
  }
  name_ = path;
  const bool is_stream = io::exists(path) && !io::is_regular_file(path);
  if (!is_stream) TRY(io::make_folders(io::parent_folder(path)));
  output_ =
      io::Fd(::open(path.c_str(), O_CLOEXEC | (is_stream ? O_WRONLY : O_RDWR | O_CREAT | O_APPEND), 0666));
  if (!output_) return io::system_failure("cannot write " + path);
  if (is_stream) return {};
  if (flock(output_.get(), LOCK_EX | LOCK_NB) != 0)
    return errno == EWOULDBLOCK ? fail(concat("another skiff batch is writing ", path))
                                : io::system_failure("cannot lock " + path);
  state_path_ = path + ".state";
  is_resumed_ = lseek(output_.get(), 0, SEEK_END) > 0;
  return {};
}

Result<void> Journal::open_database() {
  if (is_resumed_ && !io::exists(state_path_))
    return refuse(concat("is not empty, and has no ", state_path_, " to resume from"));
  if (can_resume() && !is_sqlite_of_ours(state_path_))
    return fail(concat(state_path_, " is not the state of a batch; name another --output"));
  if (can_resume() && !is_resumed_)
    for (const char* suffix : {"-wal", "-journal", ""}) unlink((state_path_ + suffix).c_str());

  database_ = TRY(store::Sqlite::open(can_resume() ? io::absolute_path(state_path_) : ""));
  TRY(database_->run("PRAGMA locking_mode = EXCLUSIVE"));
  if (!is_resumed_) TRY(database_->run("PRAGMA application_id = 1399547490"));
  if (!is_resumed_) TRY(database_->run("PRAGMA user_version = 1"));
  if (TRY(database_->number("PRAGMA application_id")) != application_id)
    return refuse(concat("has an empty ", state_path_));
  if (const int64_t version = TRY(database_->number("PRAGMA user_version")); version != state_version)
    return fail(
        concat(state_path_, " has format ", version, ", and this Skiff reads format ", state_version));
  // The system's file cache does the rest.
  TRY(database_->run("PRAGMA cache_size = -512"));
  TRY(database_->run("PRAGMA journal_mode = WAL"));
  TRY(database_->run("PRAGMA journal_size_limit = 8000000"));
  TRY(database_->run("PRAGMA synchronous = FULL"));
  return database_->run("BEGIN");
}

Result<void> Journal::begin(const Json& identity) {
  if (!is_resumed_) {
    TRY(database_->run("CREATE TABLE job (identity, output_bytes, records, errors, last_records)"));
    TRY(database_->run("INSERT INTO job VALUES (?, 0, 0, 0, '')", {identity.dump()}));
    return commit();
  }
  Json before;
  std::string last_records;
  TRY(database_->run("SELECT identity, output_bytes, records, errors, last_records FROM job", {},
                     [&](Row row) {
                       before = Json::parse(std::get<std::string_view>(row[0])).value_or(Json());
                       output_bytes_ = std::get<int64_t>(row[1]);
                       records_ = std::get<int64_t>(row[2]);
                       errors_ = std::get<int64_t>(row[3]);
                       last_records = std::get<std::string_view>(row[4]);
                     }));
  if (const std::vector<std::string> names = differences(before, identity); !names.empty())
    return refuse(concat("belongs to another job, which differs in ", join(names, " and ")));
  return mend_output(last_records);
}

Result<void> Journal::mend_output(std::string_view last_records) {
  const int64_t start = output_bytes_ - std::ssize(last_records);
  const int64_t size = lseek(output_.get(), 0, SEEK_END);
  std::string present(std::clamp<int64_t>(size - start, 0, std::ssize(last_records)), '\0');
  if (size < start || size > output_bytes_ ||
      pread(output_.get(), present.data(), present.size(), start) != std::ssize(present) ||
      !last_records.starts_with(present))
    return refuse("has been changed since its job wrote it");
  return append(last_records.substr(present.size()));
}

Result<void> Journal::append(std::string_view bytes) {
  if (const Result<void> written = io::write_all(output_.get(), bytes); !written)
    return fail(concat(name_, ": ", written.error().message));
  // The next commit forgets these records.
  if (can_resume() && fdatasync(output_.get()) != 0) return io::system_failure("cannot write " + name_);
  return {};
}

void Journal::add(std::string_view record, bool is_error) {
  unwritten_.append(record).push_back('\n');
  ++records_;
  if (is_error) ++errors_;
}

Result<void> Journal::commit() {
  const std::string records = std::exchange(unwritten_, {});
  output_bytes_ += std::ssize(records);
  if (can_resume() && !records.empty())
    TRY(database_->run("UPDATE job SET output_bytes = ?, records = ?, errors = ?, last_records = ?",
                       {output_bytes_, records_, errors_, records}));
  TRY(database_->run("COMMIT"));
  if (!records.empty()) TRY(append(records));
  return database_->run("BEGIN");
}

}  // namespace skiff::batch
