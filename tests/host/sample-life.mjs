// Five weeks of someone's life, replayed into a state folder, for the page to show.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

const HOUR_MS = 3_600_000;
const DAYS = 36;
const AWAY = [22, 21, 20, 19, 18, 17, 16, 15];
const HARD = [26, 25, 9, 8, 7];
const EVEN = ["What should I cook with leeks?", "Any good film for a rainy evening?", "How do I repot a fern?"];
const HAPPY = ["I'm so happy with how the bread turned out", "Such a great day, I'm so happy", "I'm really excited"];
const LOW = ["I'm so tired", "I feel a bit sad", "I'm so stressed"];

/** A zone in which it is now between two and three in the afternoon, so that today is alike at any hour. */
const wanted = 14 - new Date().getUTCHours();
const offset = wanted > 12 ? wanted - 24 : wanted;
const timezone = offset === 0 ? "UTC" : `UTC${offset > 0 ? "+" : ""}${offset}`;

function at(daysAgo, clock) {
  const day = new Date(Date.now() + (offset - daysAgo * 24) * HOUR_MS).toISOString().slice(0, 10);
  return new Date(Date.parse(`${day}T${clock}Z`) - offset * HOUR_MS).toISOString().replace(".000", "");
}

function chat(daysAgo) {
  if (AWAY.includes(daysAgo)) return [];
  const feelings = HARD.includes(daysAgo) ? LOW.slice(0, 1 + (daysAgo % 3)) : HAPPY.slice(0, (daysAgo * 5) % 4);
  return [EVEN[daysAgo % EVEN.length], ...feelings].map((say, index) => ({ at: at(daysAgo, `20:1${index}`), say }));
}

export function liveSampleLife(home) {
  const say = (daysAgo, clock, words) => ({ at: at(daysAgo, clock), say: words });
  const call = (daysAgo, tool, args) => ({ at: at(daysAgo, "12:00"), tool, args });
  const lines = [
    call(DAYS, "kith_setup", { timezone, proactive_care: true, sleep_time: "23:30", wake_time: "07:30" }),
    call(DAYS, "kith_companion", { action: "enable", persona: "gentle" }),
    call(30, "kith_remember", { text: "I am allergic to peanuts", layer: "identity" }),
    call(28, "kith_remember", { text: "I prefer tea to coffee in the morning", layer: "identity" }),
    call(24, "kith_companion", { action: "remember", kind: "joke", text: "The sourdough starter has its own alarm" }),
    call(12, "kith_remember", { text: "I swim on Tuesdays at the lido", layer: "semantic" }),
    call(11, "kith_companion", { action: "remember", kind: "promise", text: "Pick a book together for the holidays" }),
    call(10, "kith_remember", { text: "My sister Noor keeps bees", about: ["Noor"], layer: "identity" }),
    call(9, "kith_track", { action: "add", text: "take vitamin D", repeat: "FREQ=DAILY", times: ["08:00"] }),
    ...[8, 7, 5, 4, 2, 1].map((daysAgo) => call(daysAgo, "kith_command", { text: "/care done vitamin" })),
    say(4, "12:30", "Please never bring up my old landlord again"),
    call(6, "kith_remember", { text: "Finished the first draft of the grant report" }),
    call(5, "kith_style", {
      action: "learn",
      channel: "gmail",
      consent: true,
      keep: "all",
      samples: ["Monday", "Tuesday", "Friday"].map(
        (day) => `Hi both, shall we move the review to ${day}? Thanks a lot`,
      ),
    }),
    call(3, "kith_companion", { action: "schedule", types: ["morning", "evening"] }),
    call(2, "kith_track", { action: "add", kind: "watchful_state", text: "sore knee", when: at(2, "23:40") }),
    say(1, "18:00", "I have a job interview tomorrow at 3"),
    say(1, "18:05", "remind me tomorrow at 10:30am to call the dentist"),
    say(0, "12:10", "remind me at 4:45pm to pick up the parcel"),
    say(0, "12:12", "remind me at 8pm to water the ferns"),
    say(0, "12:14", "remind me in 2 days at 10am to return the library books"),
    say(0, "12:16", "remind me in 5 days at 9am to renew my passport"),
    ...Array.from({ length: DAYS }, (_, index) => chat(DAYS - index)).flat(),
    { at: at(0, "13:50") },
  ].sort((a, b) => a.at.localeCompare(b.at));
  replay(home, lines);
}

export function replay(home, lines) {
  const input = lines.map((line) => JSON.stringify(line)).join("\n");
  const output = execFileSync("build/kith", ["--home", home, "replay", "--json"], { input, encoding: "utf8" });
  for (const line of output.trim().split("\n")) assert.ok(JSON.parse(line).ok, line);
}
