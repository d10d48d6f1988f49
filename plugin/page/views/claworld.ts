import { perform } from "../actions.js";
import { html } from "../dom.js";
import type { View } from "../page.js";
import { aside, badge, card, columns, empty, list, stamp, toggle } from "../widgets.js";

const TURNING_ON = "openclaw config set plugins.entries.kith.config.claworld.serverUrl https://claworld.love";

export const claworld: View = async (page) => {
  const { claworld: world } = await page.read("claworld");
  if (world.standing !== "on") {
    const entry = `claworld.${world.standing}`;
    const how = [page.say(`${entry}.how`), world.standing !== "standing_down" && html("code", {}, TURNING_ON)];
    return html("section", { class: "card" }, empty(page, "globe", page.say(entry), how));
  }
  const reports = world.reports.map(({ at, text, stage }) => ({
    lead: stamp(page, at),
    title: text,
    details: badge(page.say(`report.${stage}`), stage === "notified" ? "sent" : ""),
  }));
  const title = page.say("claworld.sending");
  const undo = { name: "reports", words: world.paused ? "pause" : "resume" };
  const action = { name: "reports", words: world.paused ? "resume" : "pause", title, undo };
  return columns(
    card(
      page.say("claworld.reports"),
      undefined,
      reports.length > 0 ? list(reports) : aside(page.say("claworld.reports.empty")),
    ),
    [
      card(
        page.say("tab.claworld"),
        world.connected
          ? badge(page.say("claworld.connected"), "sent")
          : badge(page.say("claworld.disconnected"), "held"),
        !world.connected && aside(page.say("claworld.disconnected.how")),
        list([{ title, end: toggle(title, !world.paused, () => perform(page, action)) }]),
      ),
      card(
        page.say("claworld.goals"),
        undefined,
        world.goals ? html("p", { class: "written" }, world.goals) : aside(page.say("claworld.goals.empty")),
      ),
    ],
  );
};
