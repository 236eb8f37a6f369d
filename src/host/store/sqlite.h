#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <variant>

#include "base/result.h"

struct sqlite3;
struct sqlite3_stmt;

namespace skiff::store {

// One SQLite database.
class Sqlite {
 public:
  // Text is bound as a blob, since pages' strings need not be valid UTF-8.
  using Value = std::variant<int64_t, std::string_view>;
  // Its values last until the call that gave it returns.
  using Row = std::span<const Value>;

  // `path` may be ":memory:".
  static Result<std::unique_ptr<Sqlite>> open(const std::string& path);
  Sqlite() = default;
  Sqlite(const Sqlite&) = delete;
  Sqlite& operator=(const Sqlite&) = delete;
  ~Sqlite();

  // `sql` is a literal with one statement.
  Result<void> run(const char* sql, std::initializer_list<Value> parameters = {},
                   const std::function<void(Row)>& on_row = {});
  // The first column of the only row, or 0.
  Result<int64_t> number(const char* sql, std::initializer_list<Value> parameters = {});
  // All of `steps` happens, or none.
  Result<void> atomically(const std::function<Result<void>()>& steps);

 private:
  std::unexpected<Error> failure() const;

  sqlite3* handle_ = nullptr;
  std::map<const char*, sqlite3_stmt*> statements_;
};

}  // namespace skiff::store
