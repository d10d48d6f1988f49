#include "core/store/database.h"

#include <fcntl.h>
#include <sqlite3.h>

#include <cerrno>
#include <system_error>
#include <thread>

#include "core/base/folder_lock.h"
#include "core/base/strings.h"

namespace kith::store {
namespace {

constexpr int kApplicationId = 0x4B495448;  // "KITH"
constexpr int kBusyMilliseconds = 10'000;
constexpr int kPollMilliseconds = 2;

/// Waits in short steps. SQLite's own waits grow to a tenth of a second, and so miss the gaps between a busy process's
/// transactions.
int wait_for_turn(void* /*context*/, int times_waited) {
  std::this_thread::sleep_for(std::chrono::milliseconds(kPollMilliseconds));
  return times_waited * kPollMilliseconds < kBusyMilliseconds ? 1 : 0;
}

[[noreturn]] void throw_failure(sqlite3* connection, int last_errno = errno) {
  const char* file = sqlite3_db_filename(connection, "main");
  const int code = sqlite3_errcode(connection);
  const std::string name = file ? file : "the database";
  const std::string message = sqlite3_errmsg(connection);
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) throw Damaged(name, "is damaged: " + message);
  if (code == SQLITE_BUSY) throw Failure(Code::storage, "another process is still writing to " + name + "; try again");
  // SQLite's messages for these two codes name no cause, so the system's error is added. SQLite itself does not keep
  // that error after a failed commit.
  const int cause = code == SQLITE_IOERR || code == SQLITE_CANTOPEN ? last_errno : 0;
  throw Failure(Code::storage,
                name + ": " + message + (cause == 0 ? "" : " (" + std::generic_category().message(cause) + ")"));
}

}  // namespace

Rows::~Rows() {
  if (!statement_) return;
  if (!in_use_) {
    sqlite3_finalize(statement_);
    return;
  }
  sqlite3_reset(statement_);
  sqlite3_clear_bindings(statement_);
  *in_use_ = false;
}

bool Rows::next() {
  const int status = sqlite3_step(statement_);
  if (status != SQLITE_ROW && status != SQLITE_DONE) throw_failure(sqlite3_db_handle(statement_));
  return status == SQLITE_ROW;
}

bool Rows::is_null(int column) const { return sqlite3_column_type(statement_, column) == SQLITE_NULL; }
int64_t Rows::integer(int column) const { return sqlite3_column_int64(statement_, column); }
double Rows::real(int column) const { return sqlite3_column_double(statement_, column); }

std::string_view Rows::text(int column) const {
  const auto* bytes = reinterpret_cast<const char*>(sqlite3_column_text(statement_, column));
  return {bytes ? bytes : "", static_cast<size_t>(sqlite3_column_bytes(statement_, column))};
}

void Rows::bind_text(int index, std::string_view value) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): SQLite's own constant
  if (sqlite3_bind_text64(statement_, index, value.empty() ? "" : value.data(), value.size(), SQLITE_TRANSIENT,
                          SQLITE_UTF8) != SQLITE_OK) {
    throw_failure(sqlite3_db_handle(statement_));
  }
}

void Rows::bind_integer(int index, int64_t value) { sqlite3_bind_int64(statement_, index, value); }
void Rows::bind_real(int index, double value) { sqlite3_bind_double(statement_, index, value); }

Database::Database(const Path& file, std::span<const std::string_view> migrations, Keeping keeping, Opening opening) {
  make_folder(file.parent_path());
  // SQLite gives its log the mode of the file. Closing a descriptor drops the process's locks, so only a new file
  // is opened here.
  if (opening == Opening::create && !std::filesystem::exists(file)) const Descriptor created(file, O_WRONLY | O_CREAT);
  try {
    if (opening == Opening::copy) {
      open_copy(file, migrations);
      return;
    }
    connect(file, file.string(), SQLITE_OPEN_READWRITE);
    // SQLite falls back to reading, and would keep to that after the file's mode had been mended.
    if (sqlite3_db_readonly(connection_, "main") == 1)
      throw Failure(Code::storage, "cannot write " + file.string() + ": it is read-only");
    sqlite3_db_config(connection_, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    vet(file, migrations.size(), keeping, opening);
    sqlite3_db_config(connection_, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);
    // Changing the journal mode does not wait for another process that is creating the same file.
    for (int waited = 0; waited < kBusyMilliseconds; waited += 10) {
      if (sqlite3_exec(connection_, "PRAGMA journal_mode = WAL", nullptr, nullptr, nullptr) != SQLITE_BUSY) break;
      std::this_thread::sleep_for(10ms);
    }
    execute("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON; PRAGMA fullfsync = ON");
    execute(keeping == Keeping::durable ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
    migrate(migrations);
  } catch (...) {
    close();
    throw;
  }
}

Database::~Database() { close(); }

void Database::connect(const Path& file, const std::string& name, int flags) {
  if (sqlite3_open_v2(name.c_str(), &connection_, flags | SQLITE_OPEN_NOMUTEX, nullptr) != SQLITE_OK) {
    throw Failure(Code::storage, "cannot open " + file.string() + ": " +
                                     std::generic_category().message(sqlite3_system_errno(connection_)));
  }
  sqlite3_busy_handler(connection_, wait_for_turn, nullptr);
}

void Database::open_copy(const Path& file, std::span<const std::string_view> migrations) {
  // SQLite would create the log and its index in order to read. Where they are missing, nobody has the file open, so
  // it is safe to do without them and without locks.
  const bool has_log = std::filesystem::exists(file.string() + "-wal");
  const bool has_index = std::filesystem::exists(file.string() + "-shm");
  const std::string path = replace_all(replace_all(replace_all(file.string(), "%", "%25"), "?", "%3f"), "#", "%23");
  const char* way = !has_log ? "?immutable=1" : has_index ? "" : "?vfs=unix-none";
  connect(file, "file://" + path + way, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
  sqlite3_db_config(connection_, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  if (has_log && !has_index) execute("PRAGMA locking_mode = EXCLUSIVE");
  vet(file, migrations.size(), Keeping::durable, Opening::copy);
  sqlite3* memory = nullptr;
  sqlite3_open(":memory:", &memory);
  sqlite3_backup* backup = memory ? sqlite3_backup_init(memory, "main", connection_, "main") : nullptr;
  const bool copied = backup && sqlite3_backup_step(backup, -1) == SQLITE_DONE;
  sqlite3_backup_finish(backup);
  close();
  connection_ = memory;
  if (!copied) throw Failure(Code::storage, "cannot read " + file.string());
  migrate(migrations);
}

void Database::close() {
  for (const auto& entry : statements_) sqlite3_finalize(entry.second.statement);
  statements_.clear();
  sqlite3_close(connection_);
}

void Database::vet(const Path& file, size_t known_version, Keeping keeping, Opening opening) {
  Rows header = query(
      "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema) "
      "FROM pragma_user_version, pragma_application_id");
  header.next();
  const auto version = header.get<size_t>(0);
  if (header.get<int>(1) != kApplicationId && (version > 0 || header.get<int>(2) > 0) && version <= known_version) {
    throw Failure(Code::storage, file.string() + " is not a Kith database. Kith has left it untouched");
  }
  if (version > known_version) {
    throw Failure(Code::newer_version, file.string() + " has format " + std::to_string(version) +
                                           ", from a newer version of Kith; this one reads up to " +
                                           std::to_string(known_version) + ". It is untouched: update Kith");
  }
  if (version == 0 && opening != Opening::create) throw Damaged(file, "has been emptied");
  if (keeping == Keeping::durable && !is_sound()) throw Damaged(file, "is damaged");
}

bool Database::is_sound() { return value<std::string>("PRAGMA quick_check(1)") == "ok"; }

void Database::copy_to(const Path& file) {
  const Path draft = file.parent_path() / kDraftName;
  try {
    // The file is created here and not by SQLite, so that only the user can read it.
    { const Descriptor created(draft, O_WRONLY | O_CREAT | O_TRUNC); }
    // A killed process may have left a journal beside the draft.
    std::filesystem::remove(draft.string() + "-journal");
    run("VACUUM INTO ?", draft.string());
    move_file(draft, file);
  } catch (const Failure& /*failure*/) {
    std::filesystem::remove(draft);
    throw;
  }
}

void Database::migrate(std::span<const std::string_view> migrations) {
  const auto version = [&] { return value<size_t>("PRAGMA user_version").value_or(0); };
  while (version() < migrations.size()) {
    SqlTransaction transaction(*this);
    const size_t current = version();  // Another process may have got here first.
    if (current >= migrations.size()) return;
    execute(std::string(migrations[current]) + "; PRAGMA user_version = " + std::to_string(current + 1) +
            "; PRAGMA application_id = " + std::to_string(kApplicationId));
    transaction.commit();
  }
}

Rows Database::prepare(std::string_view sql) {
  auto found = statements_.find(sql);
  if (found != statements_.end() && !found->second.in_use) {
    found->second.in_use = true;
    return {found->second.statement, &found->second.in_use};
  }
  sqlite3_stmt* statement = nullptr;
  if (sqlite3_prepare_v2(connection_, sql.data(), static_cast<int>(sql.size()), &statement, nullptr) != SQLITE_OK) {
    throw_failure(connection_);
  }
  if (found != statements_.end()) return {statement, nullptr};
  found = statements_.emplace(sql, Cached{statement, true}).first;
  return {statement, &found->second.in_use};
}

Database::Parsed& Database::last_parsed(std::string_view name) {
  const auto found = parsed_.find(name);
  return found == parsed_.end() ? parsed_[std::string(name)] : found->second;
}

void Database::execute(const std::string& script) {
  if (sqlite3_exec(connection_, script.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
    throw_failure(connection_);
  }
}

int Database::changes() const { return sqlite3_changes(connection_); }
int64_t Database::last_id() const { return sqlite3_last_insert_rowid(connection_); }

void Database::scrub() {
  parsed_.clear();
  execute("VACUUM");
  if (value<int>("PRAGMA wal_checkpoint(TRUNCATE)") != 0) {
    throw Failure(Code::storage, "another process is reading the database, so its log is not yet empty; try again");
  }
}

SqlTransaction::~SqlTransaction() {
  if (!sqlite3_get_autocommit(db_.connection_)) sqlite3_exec(db_.connection_, "ROLLBACK", nullptr, nullptr, nullptr);
}

}  // namespace kith::store
