#pragma once

#include "tests/simulation/world/gateway.h"

namespace kith::simulation {

/// For so long after its time, a person may still speak of a matter.
inline constexpr auto kInMindFor = 48h;

inline std::string clock_text(Clock clock) { return date::format("%R", clock); }
inline std::string day_text(date::local_days day) { return date::format("%F", day); }

/// Someone with habits, who talks to the agent and knows what they mean by it.
class Person {
 public:
  Person(Stage& stage, Gateway& gateway, Who who);

  Time next_deed() const { return next_; }
  /// Does whatever they feel like, and decides when to come back.
  void act();
  /// Does something that bears on a message which is on its way to them.
  void interrupt();
  void chat();
  /// Looks through all that Kith has open for them.
  Json review();
  /// Notices that a trip or a shift has ended.
  void look_at_calendar();
  void receive(const Handed& message);
  Region zone() const { return zone_; }
  void shift(Span by) { next_ += by; }

 private:
  struct Matter {
    Name name;
    /// Its entry in world.json.
    const Json* lines = nullptr;
    /// As `/care list` would show it.
    std::string id;
    Time fresh_until;
    bool is_reminder = false;
    /// It repeats, nags or has lead times. Such a plan is never done, but only called off.
    bool has_timetable = false;
    /// A repeat's occurrences by the person's clock, in order, and those that its latest pause has left out.
    std::vector<date::local_seconds> times{}, paused{};
    std::optional<date::local_days> paused_until{};
    /// For an appointment.
    std::optional<Time> takes_place{};
  };

  void perform(const std::string& deed);
  void settle_in();
  void confide();
  void forbid();
  void want_space();
  void grieve();
  void remember();
  void recall();
  void look_up();
  bool has_just_asked() const;
  void travel();
  void take_trip();
  void change_hours();
  void work_shift();
  void change_check_ins();
  void change_limits();
  void change_greetings();
  void resume_reports();
  void stop();
  void say_good_night();
  void despair();
  void forget();
  void forget_subject();
  void learn_style();
  void start_session();
  void talk_outside();

  // The deeds about plans are in person_plans.cc.
  void ask_reminder();
  void ask_repeat();
  void ask_nagging();
  void ask_lead_times();
  void close();
  void snooze();
  void answer_reminder();
  void answer_occurrence(const Matter& repeat);
  void skip_occurrence();
  void move_occurrence();
  void pause_repeat();
  void resume_repeat(Matter& repeat);
  void move_appointment();
  void check_plans() { review(); }

  /// A time that is still to come, and the words for it.
  std::pair<Time, std::string> pick_time(bool may_be_relative);
  std::string clock_words(int hour, int minute) const;
  std::string day_words(date::local_days day) const;
  void ask_timetable(const std::string& form, Matter matter, Json args, const Meanings& meanings);
  /// One of their repeats with one of its occurrences, which is a few days ahead of any time that the clock has shown.
  std::pair<Matter*, date::local_seconds> pick_occurrence();
  void note_names(const Meanings& meanings);
  std::string listed_id(const Matter& matter);
  std::optional<Matter> pick_matter(bool reminder_only);
  void keep_in_mind(const Json& result, Matter matter);
  std::string line(const Json& choices, const Name& name = "", const std::string& when = "");
  std::string line(const char* key, const Name& name = "") { return line(lines_.at(key), name); }
  Json say(const std::string& text, const Meanings& meanings = {}, const std::optional<AgentCall>& call = {},
           const char* reply = "reply");
  void call(const std::string& tool, const Json& args, const Meanings& meanings = {});
  void command(const std::string& text, const Meanings& meanings = {}) {
    call("kith_command", {{"text", text}}, meanings);
  }
  bool chance(double probability) { return stage_.random.chance(probability); }

  Stage& stage_;
  Gateway& gateway_;
  const Who who_;
  const Json& habit_;
  const Json& lines_;
  Region zone_;
  /// During a trip `zone_` is the trip's, until they are back in `home_`.
  Region home_ = nullptr;
  std::optional<Time> back_at_;
  Window sleep_{23h, 7h};
  std::optional<WorksShift> shift_;
  bool settled_in_ = false, has_companion_ = false;
  Time next_, reminded_at_;
  std::set<Time> asked_at_;
  std::vector<Matter> matters_;
  /// What they have had noted down, and what they last spoke of.
  std::vector<Name> noted_;
  std::optional<Name> last_named_;
  /// The reminder that is the last thing in the chat, which a bare "done" would mean.
  std::optional<Name> just_reminded_;
};

}  // namespace kith::simulation
