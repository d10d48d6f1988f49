#include "core/features/style/samples.h"

#include <unordered_set>

#include "core/base/utf8.h"
#include "core/features/style/transcripts.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"
#include "core/language/wording.h"

namespace kith::style {
namespace {

constexpr size_t kFewestWords = 2;
/// A longer message is not even searched for the quotations that might make up most of it.
constexpr size_t kLongestQuotingBytes = size_t{1} << 20;
constexpr size_t kSendersNamed = 6;
constexpr size_t kLongestSignature = 8;
constexpr size_t kLongestSignatureLine = 70;

std::string sender_list(const std::map<std::string, size_t>& senders) {
  std::vector<std::pair<std::string, size_t>> ranked(senders.begin(), senders.end());
  std::stable_sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) { return a.second > b.second; });
  ranked.resize(std::min(ranked.size(), kSendersNamed));
  Strings named;
  for (const auto& [sender, count] : ranked) named.push_back(quote(sender, 60) + " (" + std::to_string(count) + ")");
  return join(named, ", ");
}

/// The sign-off and the name under it are style. The short lines after those are a signature.
void drop_signature(Strings& lines) {
  for (size_t end = lines.size(); end > 1 && lines.size() - end <= kLongestSignature; --end) {
    const std::string& line = lines[end - 1];
    if (count_characters(line) > kLongestSignatureLine) return;
    if (!phrase("style.signoff_line").is(trim(fold(line)))) continue;
    const auto name = std::find_if(lines.begin() + static_cast<ptrdiff_t>(end), lines.end(),
                                   [](const std::string& each) { return !each.empty(); });
    if (name == lines.end()) return;
    const auto is_prose = [](const std::string& each) { return phrase("style.not_signature").in(each); };
    if (std::none_of(name, lines.end(), is_prose)) lines.erase(name + 1, lines.end());
    return;
  }
}

std::string own_words(std::string_view message) {
  Strings lines;
  for (const auto line : lines_of(message)) {
    if (is_copied_message(line)) break;
    lines.emplace_back(trim(line));
  }
  std::string text = replace_all(join(lines, "\n"), "\u00A0", " ");
  // A reply may stand under or between quoted lines, but nothing marks the end of an unquoted original.
  text = phrase("style.quotation").replace(std::move(text), "");
  if (const auto rest = phrase("style.not_theirs_from_here").find(text)) text.resize(rest->span.begin);
  text = phrase("style.app_note").replace(std::move(text), "");
  lines.clear();
  for (const auto line : split(trim(text), '\n')) {
    if (!line.empty() || (!lines.empty() && !lines.back().empty())) lines.emplace_back(line);
  }
  drop_signature(lines);
  return join(lines, "\n");
}

}  // namespace

Result<> mark_own(Batch& batch, const Strings& me) {
  Strings wanted;
  for (const auto& each : me) wanted.emplace_back(trim(fold(each)));
  std::map<std::string, size_t> senders;
  std::map<Strings, bool> is_me;
  bool matched = false;
  bool stated = false;
  for (const auto& message : batch.messages) {
    stated = stated || message.mine.has_value();
    if (message.sender.empty()) continue;
    if (senders[message.sender.front()]++ > 0 && is_me.contains(message.sender)) continue;
    const bool mine = std::any_of(message.sender.begin(), message.sender.end(),
                                  [&](const std::string& each) { return has(wanted, trim(fold(each))); });
    is_me[message.sender] = mine;
    matched = matched || mine;
  }
  if (!senders.empty() && !matched && !me.empty()) {
    return invalid(batch.origin + " has no message from " + quote(join(me, ", "), 100) + ". Its senders are " +
                   sender_list(senders));
  }
  if (!matched && !stated && senders.size() > (batch.conversation ? 0U : 1U)) {
    return invalid("it is unclear who the user is in " + batch.origin +
                   ". Set \"me\" to one of its senders: " + sender_list(senders));
  }
  for (auto& message : batch.messages) {
    message.mine = matched ? (message.sender.empty() ? message.mine.value_or(false) : is_me[message.sender])
                           : message.mine.value_or(!stated);
  }
  return {};
}

Strings own_samples(const Messages& messages, LeftOut& left_out) {
  Strings samples;
  std::unordered_set<uint64_t> seen;
  for (const auto& message : messages) {
    if (message.mine == false || message.unreadable) {
      ++left_out[message.mine == false ? "not_own" : "unreadable"];
      continue;
    }
    const bool huge = message.text.size() > kLongestQuotingBytes;
    std::string text = huge ? "" : without_private_details(own_words(message.text));
    const bool too_long = huge || text.size() > kLongestSampleBytes;
    const std::string folded = too_long ? "" : fold(prose_of(text));
    if (too_long) {
      ++left_out["too_long"];
    } else if (message.automatic || phrase("style.automatic").in(folded)) {
      ++left_out["automatic"];
    } else if (count_words(folded) < kFewestWords) {
      ++left_out["trivial"];
    } else if (!seen.insert(hash_of(text)).second) {
      ++left_out["repeated"];
    } else {
      samples.push_back(std::move(text));
    }
  }
  return samples;
}

std::string without_private_details(std::string_view text) {
  return phrase("style.number")
      .replace(phrase("style.address").replace(redact(text), "<REDACTED:EMAIL>"), "<REDACTED:NUMBER>");
}

std::string prose_of(std::string_view text) {
  return std::string(trim(phrase("style.not_prose").replace(std::string(text), "")));
}

size_t count_words(std::string_view folded) {
  size_t halves = 0;
  for (const auto token : tokens(folded)) {
    size_t at = 0;
    const char32_t first = next_code_point(token, at);
    if (!is_emoji(first)) halves += is_han(first) ? 1 : 2;
  }
  return (halves + 1) / 2;
}

Strings spread(const Strings& samples, size_t count) {
  if (samples.size() <= count) return samples;
  Strings chosen;
  for (size_t i = 0; i < count; ++i) chosen.push_back(samples[i * samples.size() / count]);
  return chosen;
}

}  // namespace kith::style
