#pragma once

#include <any>
#include <optional>
#include <string>

#include "core/base/json.h"
#include "core/base/time.h"

// A change is one thing that a reader understood the user to want or to say: add a plan, keep a fact, change a
// setting. Each type of change is a struct with a `kType` name, which the feature that applies it declares and
// registers. A type that also has a schema in `manifest/changes/` is one that the reading may propose.
namespace kith {

class Transaction;

/// Who understood the user's words in this way. `user` is a command or the page, where nothing had to be understood.
enum class Reader { rules, agent, reading, user };
constexpr auto names_of(Reader /*unused*/) { return names("rules", "agent", "reading", "user"); }

/// Where a change came from.
struct ChangeSource {
  Reader reader = Reader::user;
  /// The user's own words on which the change rests. For the reading, code has checked that the user wrote them.
  std::string quote;
  /// The whole message that holds the quote, folded, and with pasted and quoted text blanked out.
  std::string message;
  /// The number and the time of that message. The reading comes later, so these may lie before the transaction's.
  int64_t turn = 0;
  Instant said_at;
  /// The rules saw a request in that message and left it to the model.
  bool handed_over = false;
  /// For the reading: the user's own words in the few messages around that one, in the same form as `message`.
  std::string nearby;
};

/// Holds a change of any registered type.
class Change {
 public:
  template <typename T>
  requires requires { T::kType; }
  Change(T value) : type_(T::kType), value_(std::move(value)) {}  // NOLINT(google-explicit-constructor)

  std::string_view type() const { return type_; }
  template <typename T>
  const T& as() const {
    return std::any_cast<const T&>(value_);
  }

 private:
  std::string_view type_;
  std::any value_;
};

/// What applying a change did.
struct Applied {
  /// The id of what was changed, such as `kith_12`, or empty.
  std::string subject;
  /// One sentence in the person's language that says what will now really happen. Empty means that everything was
  /// already so, and then nothing is journaled.
  std::string summary;
  /// The change that takes this one back, if there is one.
  std::optional<Change> undo;
  /// The change alters when or whether a reminder comes. If the reading makes such a change, the agent is told.
  bool affects_reminder = false;
  /// False where the user's words must not stand in the journal.
  bool keeps_quote = true;
};

/// Checks a change, applies it and journals it. Every reader's changes pass through here. An error says why the
/// change was refused, and then nothing has changed.
Result<Applied> apply_change(Transaction& tx, const Change& change, const ChangeSource& source);

/// Reads a change from a model's answer: an object with a `type`, and the fields of that type's schema.
Result<Change> parse_change(const Transaction& tx, Json fields);

/// The schema of a type that the reading may propose, or null for any other type.
const Json* change_manifest(std::string_view type);

}  // namespace kith
