#include "host/store/sqlite.h"

#include <dlfcn.h>
#include <sqlite3.h>

#include "base/strings.h"

namespace skiff::store {
namespace {

// Loaded on first use: it brings ICU's largest library along, and most runs store no records.
void* library() {
  static void* const handle = dlopen("libsqlite3.so.0", RTLD_LAZY | RTLD_LOCAL);
  return handle;
}

#define SQLITE(name)                                                                     \
  ([] {                                                                                  \
    static const auto function =                                                         \
        reinterpret_cast<decltype(&sqlite3_##name)>(dlsym(library(), "sqlite3_" #name)); \
    return function;                                                                     \
  }())

void bind(sqlite3_stmt* statement, int index, const Sqlite::Value& value) {
  if (const auto* bytes = std::get_if<std::string_view>(&value))
    SQLITE(bind_blob64)(statement, index, bytes->empty() ? "" : bytes->data(), bytes->size(), SQLITE_STATIC);
  else
    SQLITE(bind_int64)(statement, index, std::get<int64_t>(value));
}

Sqlite::Value column(sqlite3_stmt* statement, int index) {
  const int type = SQLITE(column_type)(statement, index);
  if (type != SQLITE_BLOB && type != SQLITE_TEXT) return SQLITE(column_int64)(statement, index);
  const auto* bytes = static_cast<const char*>(SQLITE(column_blob)(statement, index));
  return std::string_view(bytes ? bytes : "", SQLITE(column_bytes)(statement, index));
}

}  // namespace

Result<std::unique_ptr<Sqlite>> Sqlite::open(const std::string& path) {
  if (!library()) return fail("SQLite (libsqlite3.so.0) could not be loaded");
  auto database = std::make_unique<Sqlite>();
  if (SQLITE(open)(path.c_str(), &database->handle_) != SQLITE_OK) return database->failure();
  return database;
}

Sqlite::~Sqlite() {
  for (const auto& [sql, statement] : statements_) SQLITE(finalize)(statement);
  SQLITE(close)(handle_);
}

std::unexpected<Error> Sqlite::failure() const {
  const bool is_full = SQLITE(errcode)(handle_) == SQLITE_FULL;
  return fail(ErrorKind{is_full ? "QuotaExceededError" : ""}, concat("SQLite: ", SQLITE(errmsg)(handle_)));
}

Result<void> Sqlite::run(const char* sql, std::initializer_list<Value> parameters,
                         const std::function<void(Row)>& on_row) {
  sqlite3_stmt*& statement = statements_[sql];
  if (!statement && SQLITE(prepare_v2)(handle_, sql, -1, &statement, nullptr) != SQLITE_OK) return failure();
  for (int index = 1; const Value& value : parameters) bind(statement, index++, value);

  std::vector<Value> row(SQLITE(column_count)(statement));
  int status = 0;
  while ((status = SQLITE(step)(statement)) == SQLITE_ROW) {
    for (int index = 0; Value& value : row) value = column(statement, index++);
    if (on_row) on_row(row);
  }
  Result<void> outcome;
  if (status != SQLITE_DONE) outcome = failure();
  SQLITE(reset)(statement);
  return outcome;
}

Result<int64_t> Sqlite::number(const char* sql, std::initializer_list<Value> parameters) {
  int64_t found = 0;
  TRY(run(sql, parameters, [&found](Row row) {
    if (const auto* value = std::get_if<int64_t>(&row.front())) found = *value;
  }));
  return found;
}

Result<void> Sqlite::atomically(const std::function<Result<void>()>& steps) {
  TRY(run("BEGIN"));
  Result<void> outcome = steps().and_then([this] { return run("COMMIT"); });
  if (!outcome) std::ignore = run("ROLLBACK");
  return outcome;
}

}  // namespace skiff::store
