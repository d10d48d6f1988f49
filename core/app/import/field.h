#pragma once

#include <deque>
#include <initializer_list>
#include <set>

#include "core/app/import/history.h"

// Reads JSON files that were never validated when they were written, so any value may have any type.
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
  /// The zone that is assumed for times that name none.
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
  /// The first of these members that is present. If this field is a plain value and not an object, it is returned
  /// itself.
  Field chief(std::initializer_list<std::string_view> keys) const;
  /// A member of this field if it is an object. A plain value gives an absent field.
  Field beside(std::string_view key) const;
  std::vector<std::pair<std::string, Field>> members() const;
  /// The items of a list, oldest first. Of a very long list only the newest are given. A single value is a list of one.
  std::vector<Field> items() const;
  /// Reports the members that are none of these.
  void expect_only(std::initializer_list<std::string_view> keys) const;

  /// The value as text on one line, with secrets redacted.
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
  /// Reads the time of something that has already happened, so a time in the future is refused.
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
