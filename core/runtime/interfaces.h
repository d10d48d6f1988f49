#pragma once

#include <optional>

#include "core/outreach/proposal.h"
#include "core/store/database.h"

// What a feature may implement. A function that takes a `Transaction` or a `Database` runs under the engine's lock,
// and touches neither files nor the host. One that takes the `Runtime` runs with nothing locked, on any thread.
namespace kith {

class Runtime;
class Transaction;

/// What the page shows for the subject of a planned or held message.
struct SubjectLabel {
  std::string text;
  /// The follow-up that it stands for, if it is one.
  std::optional<int64_t> item;
};

/// A feature that proposes messages to outreach. Every source is asked about every subject, and answers only for its
/// own.
class MessageSource {
 public:
  virtual ~MessageSource() = default;
  /// How the message would be worded now. Nothing means that the subject is another's, or needs no message any more.
  virtual std::optional<outreach::Draft> draft(Transaction& tx, const outreach::Proposal& proposal) = 0;
  /// The message has been handed to the host or, if `sent` is false, given up for good.
  virtual void settled(Transaction& tx, const outreach::Proposal& proposal, bool sent) = 0;
  /// The host could not deliver the message. If it still stands, propose it again with the same `due_at`.
  virtual void returned(Transaction& tx, const outreach::Proposal& proposal) = 0;
  /// For a subject that has several times, the first of those from `from` on that the user named.
  virtual std::optional<Instant> next_named_time(Transaction& /*tx*/, const outreach::Proposal& /*proposal*/,
                                                 Instant /*from*/) {
    return std::nullopt;
  }
  /// This is also asked after the subject's proposal has gone.
  virtual std::optional<SubjectLabel> label(Transaction& tx, std::string_view subject) = 0;
};

/// Work that has to happen at some time although nobody is talking. One host job serves all of it.
class BackgroundWork {
 public:
  virtual ~BackgroundWork() = default;
  /// When work is next pending. This is asked after every call, so it has to be cheap, and `run` has to move it on.
  virtual std::optional<Instant> next_due(store::Database& db) = 0;
  /// Does whatever has come due. It is also called when only other work has.
  virtual void run(Runtime& runtime) = 0;
};

}  // namespace kith
