#include "core/runtime/temporary_settings.h"

#include <algorithm>

#include "core/base/schema.h"
#include "core/language/local_time.h"
#include "core/language/phrases.h"
#include "core/outreach/outbox.h"
#include "core/person/spoken_zone.h"
#include "core/runtime/runtime.h"

namespace kith {
namespace {

/// How long settings last if no end was given, so that a forgotten trip does not last for ever.
constexpr Days kUsualPeriod{14};
constexpr Days kFurthestEnd{366};
constexpr size_t kMostPeriods = 12;
/// The hour of arrival, when only its day is known.
constexpr Minutes kUsualArrival = 12h;

struct SettingsPeriod {
  Json values = Json::object();
  Instant from, until;

  bool holds(Instant at) const { return from <= at && at < until; }
  bool operator==(const SettingsPeriod&) const = default;
};
KITH_JSON(SettingsPeriod, values, from, until)
using SettingsPeriods = std::vector<SettingsPeriod>;

struct StoredPeriods {
  /// Where two overlap, the later in the list wins.
  SettingsPeriods periods;
  /// The values of which the features were last told.
  Json in_force = Json::object();
  /// When a period next begins or ends.
  std::optional<Instant> next_change;
};
KITH_JSON(StoredPeriods, periods, in_force, next_change)
constexpr store::Document<StoredPeriods> kStoredPeriods{"temporary_settings"};

/// Takes a change of temporary settings back.
struct RestorePeriods {
  static constexpr std::string_view kType = "restore_temporary_settings";
  SettingsPeriods periods;
};
KITH_JSON(RestorePeriods, periods)

Settings settings_with(const PersonContext& person, const Json& values) {
  Json merged = person.settings.stated;
  merged.update(values);
  Settings settings = Settings::from(merged, person.host_zone);
  settings.stated = person.settings.stated;
  return settings;
}

/// Stores the periods, brings into force those that hold now, and tells the features if that changes anything.
void store_periods(Transaction& tx, SettingsPeriods periods, bool by_itself = false) {
  PersonContext& person = tx.person;
  const Json before = person.load(kStoredPeriods).in_force;
  std::erase_if(periods, [&](const auto& period) { return period.until <= person.now || period.values.empty(); });
  StoredPeriods stored{std::move(periods)};
  for (const auto& period : stored.periods) {
    if (period.holds(person.now)) stored.in_force.update(period.values);
    const Instant next = period.holds(person.now) ? period.until : period.from;
    stored.next_change = std::min(next, stored.next_change.value_or(next));
  }
  if (stored.periods.empty()) {
    person.erase(kStoredPeriods);
  } else {
    person.save(kStoredPeriods, stored);
  }
  if (stored.in_force == before) return;
  // Travelling is not a correction of a wrongly assumed zone, so the old zone counts as stated.
  const SettingsChanged event{person.zone(), true, by_itself};
  person.settings = settings_with(person, stored.in_force);
  outreach::release_holds(person);
  tx.publish(event);
}

/// `person.settings` is made from the standing settings alone, at first and again whenever they change.
std::optional<StoredPeriods> lay_over_settings(PersonContext& person) {
  auto stored = person.find(kStoredPeriods);
  if (stored && !stored->in_force.empty()) person.settings = settings_with(person, stored->in_force);
  return stored;
}

std::string say_values(const PersonContext& person, const Json& values) {
  const Settings settings = settings_with(person, values);
  std::string words;
  const auto add = [&](const std::string& part) {
    words = words.empty() ? part : person.say("temporary.separator", {{"left", words}, {"right", part}});
  };
  const auto add_window = [&](std::string_view entry, DailyWindow window) {
    add(person.say(entry, {{"start", format_clock(window.start)}, {"end", format_clock(window.end)}}));
  };
  if (values.contains("timezone"))
    add(person.say("temporary.zone", {{"zone", settings.zone.name()}, {"home", home_zone(person).name()}}));
  if (values.contains("sleep_time") || values.contains("wake_time")) add_window("temporary.sleep", settings.sleep());
  if (values.contains("quiet_hours_start") || values.contains("quiet_hours_end"))
    add_window("temporary.quiet", settings.quiet);
  return words;
}

std::string say_period(const PersonContext& person, const SettingsPeriod& period) {
  const Zone zone = period.values.contains("timezone") ? settings_with(person, period.values).zone : person.zone();
  // An end at midnight is shown as 23:59 of the last day, which is the day that the user named.
  const Instant last = period.until - (zone.clock(period.until) == 0min ? 1min : 0min);
  return person.say(period.from > person.now ? "temporary.planned" : "temporary.in_force",
                    {{"from", person.say_time(period.from)},
                     {"until", say_time(person.presence.language, zone, last, person.now)},
                     {"what", say_values(person, period.values)}});
}

Applied replace_periods(Transaction& tx, SettingsPeriods periods) {
  const RestorePeriods undo{tx.person.load(kStoredPeriods).periods};
  store_periods(tx, std::move(periods));
  return {.subject = std::string(TemporarySettings::kType), .undo = undo};
}

Applied end_periods(Transaction& tx, TemporaryKind kind, bool only_in_force) {
  const PersonContext& person = tx.person;
  SettingsPeriods periods = person.load(kStoredPeriods).periods;
  Json ended = Json::object();
  for (const bool in_force : {true, false}) {
    for (auto& period : periods) {
      if (period.holds(person.now) != in_force) continue;
      const Json values = period.values;
      for (const auto& entry : values.items()) {
        if ((entry.key() == "timezone") != (kind == TemporaryKind::zone)) continue;
        ended[entry.key()] = entry.value();
        period.values.erase(entry.key());
      }
    }
    if (only_in_force || !ended.empty()) break;
  }
  if (ended.empty()) return {};
  Applied applied = replace_periods(tx, std::move(periods));
  applied.summary = person.say("temporary.ended", {{"what", say_values(person, ended)}});
  applied.affects_reminder = kind == TemporaryKind::zone;
  return applied;
}

Result<Json> checked_values(const TemporarySettings& change) {
  Json values = change;
  for (const char* key : {"from", "until", "end"}) values.erase(key);
  std::erase_if(values.get_ref<Json::object_t&>(), [](const auto& field) { return field.second.is_null(); });
  return check_settings(values);
}

/// Whether the user's message could be about what a model says that it is about.
bool is_grounded(const TemporarySettings& change, const Json& values, std::string_view message) {
  const bool zone = change.timezone || change.end == TemporaryKind::zone;
  const bool hours = values.size() > (change.timezone ? 1U : 0U) || change.end == TemporaryKind::hours;
  return (!zone || phrase("settings.about_trip").in(message) || spoken_zone(message)) &&
         (!hours || phrase("settings.about_hours").in(message));
}

Result<SettingsPeriod> place_period(const PersonContext& person, const TemporarySettings& change, const Json& values,
                                    Instant said_at) {
  SettingsPeriod period{values, person.now};
  if (change.from) {
    const auto from = parse_local_time(*change.from, person.zone(), said_at);
    if (!from) return invalid("from: " + from.error().message);
    const bool arrives_later = change.timezone && from->day > person.zone().day(said_at);
    period.from = std::max(person.now, from->instant(person.zone(), arrives_later ? kUsualArrival : 0min));
  }
  const Zone zone = change.timezone ? settings_with(person, values).zone : person.zone();
  period.until = zone.instant(zone.day(period.from) + kUsualPeriod + 24h);
  if (change.until) {
    const auto until = parse_local_time(*change.until, zone, said_at);
    if (!until) return invalid("until: " + until.error().message);
    period.until = until->instant(zone, 24h);
  }
  if (period.until <= period.from) return invalid("until must be in the future, and later than from");
  if (period.until > person.now + kFurthestEnd) return invalid("temporary settings must end within a year");
  return period;
}

Result<Applied> apply_temporary(Transaction& tx, const TemporarySettings& change, const ChangeSource& source) {
  const PersonContext& person = tx.person;
  const auto values = checked_values(change);
  if (!values) return tl::unexpected(values.error());
  if (source.reader == Reader::reading && !is_grounded(change, *values, source.message))
    return invalid("the message is not about a trip or about hours");
  if (change.end) return end_periods(tx, *change.end, change.only_in_force);
  if (values->empty()) return invalid("give a timezone, sleep hours or quiet hours to hold for that time");
  const auto period = place_period(person, change, *values, source.said_at);
  if (!period) return tl::unexpected(period.error());
  if (period->holds(person.now) && *values == Json{{"timezone", home_zone(person).name()}})
    return end_periods(tx, TemporaryKind::zone, true);

  // The same settings for an overlapping time are the same trip or shift, with new dates.
  SettingsPeriods periods = person.load(kStoredPeriods).periods;
  const auto same = std::find_if(periods.begin(), periods.end(), [&](const SettingsPeriod& old) {
    return old.values == *values && old.from < period->until && period->from < old.until;
  });
  SettingsPeriod added = *period;
  if (same != periods.end()) {
    if (!change.until) added.until = same->until;
    if (added.until == same->until && added.from == std::max(same->from, person.now)) return Applied{};
    periods.erase(same);
  }
  if (periods.size() >= kMostPeriods)
    return invalid("at most " + std::to_string(kMostPeriods) + " periods of temporary settings can be planned");
  periods.push_back(added);
  Applied applied = replace_periods(tx, std::move(periods));
  applied.summary = say_period(person, added);
  applied.affects_reminder = change.timezone.has_value();
  return applied;
}

Result<Applied> restore_periods(Transaction& tx, const RestorePeriods& change, const ChangeSource& /*source*/) {
  Applied applied = replace_periods(tx, change.periods);
  applied.summary = tx.person.say("temporary.restored");
  return applied;
}

/// A period that has begun stays begun when the clock is set back to before its start.
void date_periods_to_present(Transaction& tx, const ClockWentBack& /*event*/) {
  auto stored = tx.person.find(kStoredPeriods);
  if (!stored) return;
  for (auto& period : stored->periods) {
    if (period.from < stored->next_change) period.from = std::min(period.from, tx.person.now);
  }
  tx.person.save(kStoredPeriods, *stored);
}

/// Every transaction begins and ends the periods that are due, so this work only has to start one.
class PeriodChanges final : public BackgroundWork {
 public:
  std::optional<Instant> next_due(store::Database& db) override {
    const auto changes = next_changes(db);
    return changes.empty() ? std::nullopt : std::optional(changes.begin()->first);
  }

  void run(Runtime& runtime) override {
    Strings people;
    runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
      for (const auto& [at, person_id] : next_changes(db)) {
        if (at <= now) people.push_back(person_id);
      }
    });
    for (const auto& person_id : people) runtime.transact(person_id, [](Transaction& /*tx*/) {});
  }

 private:
  static std::multimap<Instant, std::string> next_changes(store::Database& db) {
    Strings people;
    for (auto rows = db.query("SELECT person FROM documents WHERE name = ?", kStoredPeriods.name); rows.next();)
      people.emplace_back(rows.text(0));
    std::multimap<Instant, std::string> changes;
    for (const auto& person_id : people) {
      if (const auto at = store::load(db, person_id, kStoredPeriods).next_change) changes.emplace(*at, person_id);
    }
    return changes;
  }
};

}  // namespace

bool is_temporary(const Json& arguments) {
  return arguments.contains("from") || arguments.contains("until") || arguments.contains("end");
}

Result<Change> parse_temporary(const Json& arguments) {
  const auto valid = Schema(*change_manifest(TemporarySettings::kType)).check(arguments);
  if (!valid) return invalid("only the time zone, sleep and quiet hours can be temporary: " + valid.error().message);
  return Change(arguments.get<TemporarySettings>());
}

Zone home_zone(const PersonContext& person) {
  const auto stated = member<std::string>(person.settings.stated, "timezone");
  return stated ? Zone::parse(*stated).value_or(person.host_zone) : person.host_zone;
}

Strings describe_temporary(const PersonContext& person) {
  Strings lines;
  for (const auto& period : person.load(kStoredPeriods).periods) lines.push_back(say_period(person, period));
  return lines;
}

void register_temporary_settings(Runtime& runtime) {
  Registry& registry = runtime.registry();
  registry.add_change<TemporarySettings>(apply_temporary);
  registry.add_change<RestorePeriods>(restore_periods);
  registry.subscribe<TransactionBegan>([](Transaction& tx, const TransactionBegan& /*event*/) {
    const auto stored = lay_over_settings(tx.person);
    if (stored && stored->next_change <= tx.person.now) store_periods(tx, stored->periods, true);
  });
  registry.subscribe<SettingsChanged>(
      [](Transaction& tx, const SettingsChanged& /*event*/) { lay_over_settings(tx.person); });
  registry.subscribe<ClockWentBack>(date_periods_to_present);
  registry.background_work.emplace_back("temporary settings", std::make_shared<PeriodChanges>());
  registry.status_lines.emplace_back([](Transaction& tx) { return join(describe_temporary(tx.person), "\n"); });
  registry.brief_sources.emplace_back([](Runtime& runtime, const BriefRequest& request) {
    std::vector<BriefLine> lines;
    runtime.preview(request.person_id, [&](Transaction& tx) {
      for (const auto& line : describe_temporary(tx.person)) lines.push_back({BriefSection::state, line});
    });
    return lines;
  });
}

}  // namespace kith
