#pragma once

#include <any>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/base/memo.h"

struct sqlite3;
struct sqlite3_stmt;

namespace kith::store {

/// Thrown for a database whose content is lost, as opposed to one that only cannot be reached at the moment.
class Damaged : public Failure {
 public:
  /// `state` is such as "is missing".
  Damaged(const Path& file, const std::string& state)
      : Failure(Code::storage,
                file.string() + " " + state +
                    ". Kith has changed nothing. To bring back the latest snapshot, run: openclaw kith doctor --fix") {}
};

/// The rows of a running query. Values are bound and read by their C++ type: times are counts, enums their names.
class Rows {
 public:
  Rows(sqlite3_stmt* statement, bool* in_use) : statement_(statement), in_use_(in_use) {}
  Rows(Rows&& other) noexcept : statement_(std::exchange(other.statement_, nullptr)), in_use_(other.in_use_) {}
  ~Rows();

  bool next();
  bool is_null(int column) const;
  std::string_view text(int column) const;

  template <typename T>
  T get(int column) const {
    if constexpr (requires(T value) { value.has_value(); }) {
      return is_null(column) ? T() : T(get<typename T::value_type>(column));
    } else if constexpr (Named<T>) {
      return named<T>(text(column));
    } else if constexpr (std::is_same_v<T, Json>) {
      return is_null(column) ? Json() : Json::parse(text(column));
    } else if constexpr (std::is_same_v<T, std::string>) {
      return T(text(column));
    } else if constexpr (std::is_floating_point_v<T>) {
      return static_cast<T>(real(column));
    } else if constexpr (std::is_integral_v<T>) {
      return static_cast<T>(integer(column));
    } else {
      return T(typename T::duration(integer(column)));
    }
  }

  template <typename T>
  void bind(int index, const T& value) {
    if constexpr (requires { value.has_value(); }) {
      if (value) bind(index, *value);
    } else if constexpr (Named<T>) {
      bind_text(index, name(value));
    } else if constexpr (std::is_same_v<T, Json>) {
      if (!value.is_null()) bind_text(index, dump(value));
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      bind_text(index, value);
    } else if constexpr (std::is_floating_point_v<T>) {
      bind_real(index, value);
    } else if constexpr (std::is_integral_v<T>) {
      bind_integer(index, static_cast<int64_t>(value));
    } else {
      bind_integer(index, value.time_since_epoch().count());
    }
  }

 private:
  int64_t integer(int column) const;
  double real(int column) const;
  void bind_text(int index, std::string_view value);
  void bind_integer(int index, int64_t value);
  void bind_real(int index, double value);

  sqlite3_stmt* statement_;
  /// Null for a statement that is not in the cache and ends with this object.
  bool* in_use_;
};

/// One SQLite connection, for one thread at a time. Every failure is thrown as a `Failure`.
class Database {
 public:
  /// What a lost write costs: `durable` syncs every commit; `rebuildable` is for data derived from files.
  enum class Keeping { durable, rebuildable };
  /// For `existing`, an empty database is a damaged one. A `copy` is read into memory, and its file is never written.
  enum class Opening { create, existing, copy };

  /// Opens or creates the file and applies the migrations that it lacks, each in one transaction. A file from a
  /// newer release, a damaged one or another program's is refused, untouched.
  Database(const Path& file, std::span<const std::string_view> migrations, Keeping keeping = Keeping::durable,
           Opening opening = Opening::create);
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  template <typename... Values>
  Rows query(std::string_view sql, const Values&... values) {
    Rows rows = prepare(sql);
    [[maybe_unused]] int index = 0;
    (rows.bind(++index, values), ...);
    return rows;
  }

  /// Returns how many rows changed.
  template <typename... Values>
  int run(std::string_view sql, const Values&... values) {
    for (Rows rows = query(sql, values...); rows.next();) {
    }
    return changes();
  }

  /// The first column of the first row, unless there is none or it is null.
  template <typename T, typename... Values>
  std::optional<T> value(std::string_view sql, const Values&... values) {
    Rows rows = query(sql, values...);
    if (!rows.next() || rows.is_null(0)) return std::nullopt;
    return std::optional<T>(std::in_place, rows.get<T>(0));
  }

  template <typename T, typename... Values>
  std::vector<T> column(std::string_view sql, const Values&... values) {
    std::vector<T> found;
    for (Rows rows = query(sql, values...); rows.next();) found.push_back(rows.get<T>(0));
    return found;
  }

  /// What `parse` makes of a stored text. The latest result under each name is kept, and serves while the text is the
  /// same, so a rollback or another process's write cannot leave it stale.
  template <typename T, typename Parse>
  T parsed(std::string_view name, std::string_view text, const Parse& parse) {
    Parsed& kept = last_parsed(name);
    if (kept.text != text || kept.value.type() != typeid(T)) {
      kept.value.emplace<T>(parse());
      kept.text = text;
    }
    return *std::any_cast<T>(&kept.value);
  }

  void execute(const std::string& script);
  int64_t last_id() const;
  /// Rewrites the file and empties its log, so that deleted rows leave no trace. Not inside a transaction.
  void scrub();
  bool is_sound();
  /// Writes a compact copy, wholly or not at all. The caller holds the lock of the copy's folder.
  void copy_to(const Path& file);

 private:
  friend class SqlTransaction;
  struct Cached {
    sqlite3_stmt* statement = nullptr;
    bool in_use = false;
  };

  struct Parsed {
    std::string text;
    std::any value;
  };
  template <typename T>
  using ByText = std::unordered_map<std::string, T, TextHash, std::equal_to<>>;

  Rows prepare(std::string_view sql);
  Parsed& last_parsed(std::string_view name);
  int changes() const;
  void vet(const Path& file, size_t known_version, Keeping keeping, Opening opening);
  void connect(const Path& file, const std::string& name, int flags);
  void open_copy(const Path& file, std::span<const std::string_view> migrations);
  void migrate(std::span<const std::string_view> migrations);
  void close();

  sqlite3* connection_ = nullptr;
  ByText<Cached> statements_;
  ByText<Parsed> parsed_;
};

/// Takes the write lock at once, and rolls back unless committed.
class SqlTransaction {
 public:
  explicit SqlTransaction(Database& db) : db_(db) { db_.run("BEGIN IMMEDIATE"); }
  SqlTransaction(const SqlTransaction&) = delete;
  SqlTransaction& operator=(const SqlTransaction&) = delete;
  ~SqlTransaction();
  void commit() { db_.run("COMMIT"); }

 private:
  Database& db_;
};

}  // namespace kith::store
