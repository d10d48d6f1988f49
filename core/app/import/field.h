#pragma once

#include <deque>
#include <initializer_list>
#include <set>

#include "core/app/import/history.h"

// Reading JSON that nobody checked when it was written.
namespace kith::importer {

class Field;

/// One old folder while it is read into a history.
class Reader {
 public:
  Reader(History& history, Zone zone, Instant now) : history(history), zone(std::move(zone)), now(now) {}

  /// A file that is missing gives an absent field, and so does a broken one, which is reported.
  Field open(const std::string& file);
  /// The first cause given for a place is the one that is kept.
  void skip(const Location& place, std::string cause, std::string detail = "");

  History& history;
  /// Of times that name none.
  Zone zone;
  const Instant now;

 private:
  std::deque<Json> files_;
  std::set<std::pair<std::string, std::string>> reported_;
};

/// A value that may be anything. Asked for as a type, it gives what it plainly means, or nothing. Null and empty are
/// just absent; whatever else cannot be used is reported.
class Field {
 public:
  Field(Reader& reader, const Json* value, Location place);

  explicit operator bool() const { return value_ != nullptr; }
  const Location& place() const { return place_; }
  bool is_object() const { return value_ && value_->is_object(); }
  void skip(std::string cause) const;

  /// `firstChatDate` also finds `first_chat_date`.
  Field operator[](std::string_view key) const;
  /// The first of these members that is present. A plain value in place of the object stands for it.
  Field chief(std::initializer_list<std::string_view> keys) const;
  /// The member of an object, where a plain value has none to give.
  Field beside(std::string_view key) const;
  std::vector<std::pair<std::string, Field>> members() const;
  /// The newest of a list, oldest first. A single value is a list of one.
  std::vector<Field> items() const;
  /// Reports the members that are none of these.
  void expect_only(std::initializer_list<std::string_view> keys) const;

  /// On one line, and without secrets.
  std::optional<std::string> text() const;
  /// Text in lower case, for a name from a fixed set.
  std::string word() const;
  /// A list, or one text with commas.
  Strings texts() const;
  std::optional<double> number(double least, double most) const;
  std::optional<int> count() const;
  std::optional<bool> flag() const;
  std::optional<Minutes> clock() const;
  std::optional<DailyWindow> window() const;
  std::optional<Instant> instant() const;
  /// For what has happened, which cannot be in the future.
  std::optional<Instant> past_instant() const;
  std::optional<LocalDay> past_day() const;

 private:
  Field child(const Json* value, std::string_view key) const;
  /// The value, having reported `cause` if there is none although the field is present.
  template <typename T>
  std::optional<T> or_skip(std::optional<T> value, const char* cause) const {
    if (!value && value_) skip(cause);
    return value;
  }

  Reader* reader_;
  const Json* value_;
  Location place_;
};

/// A key without its case and its separators.
std::string bare_key(std::string_view key);

}  // namespace kith::importer
