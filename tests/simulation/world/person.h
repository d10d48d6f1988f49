#pragma once

#include "tests/simulation/world/gateway.h"

namespace kith::simulation {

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
  void receive(const Handed& message);
  Region zone() const { return zone_; }
  void shift(Span by) { next_ += by; }

 private:
  struct Matter {
    Name name;
    /// Its entry in world.json.
    const Json* lines;
    /// As `/care list` would show it.
    std::string id;
    Time fresh_until;
    bool is_reminder;
    /// It repeats, nags or has lead times. Such a plan is only ever called off.
    bool has_timetable = false;
  };

  void perform(const std::string& deed);
  void settle_in();
  void ask_reminder();
  void ask_repeat();
  void ask_nagging();
  void ask_lead_times();
  void confide();
  void forbid();
  void want_space();
  void grieve();
  void close();
  void snooze();
  void answer_reminder();
  void remember();
  void recall();
  void look_up();
  void travel();
  void change_hours();
  void change_check_ins();
  void change_limits();
  void change_greetings();
  void resume_reports();
  void stop();
  void say_good_night();
  void despair();
  void forget();
  void learn_style();
  void start_session();
  void talk_outside();

  /// A time that is still to come, and the words for it.
  std::pair<Time, std::string> pick_time(bool may_be_relative);
  std::string clock_words(int hour, int minute) const;
  void ask_timetable(const std::string& form, const Name& name, Json args, const Meanings& meanings, Time last);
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
  Window sleep_{23h, 7h};
  bool settled_in_ = false, has_companion_ = false;
  Time next_, reminded_at_;
  std::optional<Time> asked_at_;
  std::vector<Matter> matters_;
  /// The reminder that is the last thing in the chat, which a bare "done" would mean.
  std::optional<Name> just_reminded_;
};

}  // namespace kith::simulation
