#include "core/features/followup/calendar/sources.h"

#include <cstdlib>

#include "core/base/attempt.h"
#include "core/features/followup/calendar/ics_file.h"
#include "core/language/own_words.h"
#include "core/language/phrases.h"

namespace kith::followup {
namespace {

constexpr int kMostCalendarRedirects = 4;
constexpr std::chrono::milliseconds kCalendarTimeout = 20s;
constexpr int64_t kNamedForTurns = 3;
constexpr Hours kNamedFor{1};
constexpr size_t kMostSourcesNamed = 10;

struct NamedSources {
  Strings sources;
  int64_t turn = 0;
  Instant at;

  bool current(const PersonContext& person) const {
    return person.presence.turn < turn + kNamedForTurns && person.now < at + kNamedFor;
  }
};
KITH_JSON(NamedSources, sources, turn, at)

constexpr store::Document<NamedSources> kNamedSources{"followup.calendars_named"};

std::string origin_of_address(const std::string& address) {
  return address.substr(0, address.find('/', address.find("//") + 2));
}

Result<std::string> download_calendar(Host& host, std::string address, bool is_owner) {
  address = phrase("calendar.secure_scheme").replace(address, "https://");
  if (!is_owner && !address.starts_with("https://")) return fail(Code::forbidden, "calendar.error.owner_only");
  for (int redirects = 0; redirects <= kMostCalendarRedirects; ++redirects) {
    const auto answer = host.http({{"method", "GET"},
                                   {"url", address},
                                   {"headers", {{"accept", "text/calendar, */*"}}},
                                   {"body", nullptr},
                                   {"delay_ms", 0},
                                   {"timeout_ms", kCalendarTimeout},
                                   {"max_bytes", kMostCalendarBytes}});
    // The host's own words are left out, since they may quote the address.
    if (!answer && !contains(answer.error().message, "too large"))
      return fail(Code::host, "calendar.error.unreachable");
    std::string body = answer ? member<std::string>(*answer, "body").value_or("") : "";
    if (!answer || body.size() > kMostCalendarBytes) return fail(Code::too_large, "calendar.error.too_large");
    const int status = member<int>(*answer, "status").value_or(0);
    if (status / 100 == 2) return body;
    if (status / 100 == 4 && status != 429) return fail(Code::not_found, "calendar.error.refused");
    if (status / 100 != 3) return fail(Code::host, "calendar.error.unreachable");
    // A server may send Kith on to HTTPS or within itself, but not to some plain service on the Gateway's network.
    const std::string next = member<std::string>(*answer, "location").value_or("");
    if (!next.starts_with("https://") && !next.starts_with(origin_of_address(address) + "/")) break;
    address = next;
  }
  return fail(Code::forbidden, "calendar.error.redirect");
}

Result<std::string> read_calendar_file(std::string path, bool is_owner) {
  if (!is_owner) return fail(Code::forbidden, "calendar.error.owner_only");
  const char* home = std::getenv("HOME");  // NOLINT(concurrency-mt-unsafe): Kith never changes the environment
  if (path.starts_with("~/") && home != nullptr) path.replace(0, 1, home);
  if (!path.starts_with('/')) return invalid("calendar.error.source");
  auto bytes = attempt([&] { return read_file(path, kMostCalendarBytes); });
  if (!bytes && bytes.error().code == Code::too_large) return fail(Code::too_large, "calendar.error.too_large");
  if (!bytes) return invalid("calendar.error.unreadable");
  if (!*bytes) return fail(Code::not_found, "calendar.error.no_file");
  return std::move(**bytes);
}

}  // namespace

bool is_web_address(std::string_view source) { return phrase("calendar.web_scheme").in(source); }

Result<CalendarContents> read_calendar_source(Runtime& runtime, const std::string& person_id,
                                              const std::string& source) {
  const bool is_owner = person_id == kOwner;
  const auto text = is_web_address(source) ? download_calendar(runtime.host(), source, is_owner)
                                           : read_calendar_file(source, is_owner);
  return text.and_then([&](const std::string& ics) { return read_ics(ics, runtime.host().now()); });
}

void note_calendars_named(PersonContext& person, const Text& message) {
  const std::string& folded = message.folded();
  NamedSources named{{}, person.presence.turn, person.now};
  const auto matches = phrase("calendar.source").find_all(folded);
  const std::string own = matches.empty() ? "" : own_words(folded);
  for (const Match& match : matches) {
    const Span span = match.where("source");
    // A path in quotation marks of its own is still the user's, where one inside a pasted text is not.
    const bool is_own =
        span.of(own) == span.of(folded) || (match.has("open") && match.has("close") && phrase("calendar.word").in(own));
    const bool is_calendar = phrase("calendar.plain_source").in(span.of(folded)) || phrase("calendar.word").in(own);
    if (is_own && is_calendar && named.sources.size() < kMostSourcesNamed)
      named.sources.emplace_back(message.source(span));
  }
  if (!named.sources.empty()) {
    person.save(kNamedSources, named);
    person.note(ContextNote::Rank::outcome, "calendar.note.named");
  } else if (const auto earlier = person.find(kNamedSources); earlier && !earlier->current(person)) {
    person.erase(kNamedSources);
  }
}

Result<std::string> source_named_by_user(const PersonContext& person, const std::string& asked) {
  const NamedSources named = person.load(kNamedSources);
  if (named.current(person) && asked.empty() && named.sources.size() == 1) return named.sources.front();
  if (named.current(person) && has(named.sources, asked)) return asked;
  return fail(Code::forbidden, person.say("calendar.not_named"));
}

}  // namespace kith::followup
