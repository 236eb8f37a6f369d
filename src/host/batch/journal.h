#pragma once

#include "base/json.h"
#include "host/io/fd.h"
#include "host/store/sqlite.h"

namespace skiff::batch {

// A job's output, and the database beside it that says how far the job has come.
//
// A transaction is always open. commit() stores the new records in it along with the work that they complete,
// and only then appends them to the output. So after a crash the output lacks at most a part of the stored
// records, and nothing in it is ever taken back.
class Journal {
 public:
  // An empty path is standard output. That, a pipe and a device get a database that ends with the process.
  static Result<std::unique_ptr<Journal>> open(const std::string& path);

  store::Sqlite& database() { return *database_; }
  // Whether the output holds records of an earlier run.
  bool is_resumed() const { return is_resumed_; }
  bool can_resume() const { return !state_path_.empty(); }
  bool writes_to_terminal() const;

  // Notes what the job is. If it is resumed, that must be what it was, and then the output is made whole.
  Result<void> begin(const Json& identity);
  void add(std::string_view record, bool is_error);
  size_t unwritten_bytes() const { return unwritten_.size(); }
  Result<void> commit();

  int64_t records() const { return records_; }
  int64_t errors() const { return errors_; }

 private:
  Result<void> open_output(const std::string& path);
  Result<void> open_database();
  Result<void> mend_output(std::string_view last_records);
  Result<void> append(std::string_view bytes);
  std::unexpected<Error> refuse(std::string_view reason) const;

  std::string name_ = "standard output";
  std::string state_path_;
  io::Fd output_;
  std::unique_ptr<store::Sqlite> database_;
  bool is_resumed_ = false;
  std::string unwritten_;
  int64_t output_bytes_ = 0;
  int64_t records_ = 0;
  int64_t errors_ = 0;
};

}  // namespace skiff::batch
