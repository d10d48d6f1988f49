// The entry of the native page, which uses the operator's own connection and so may write.
import type { ControlUiPlugin } from "openclaw/plugin-sdk/control-ui";
import { App } from "./app.js";
import type { Link } from "./overview.js";
import { startingPlace } from "./page.js";

const KEPT_PLACE = "kith.place";

const plugin: ControlUiPlugin = {
  id: "kith",
  async activate(activated) {
    const styles = await (await fetch(new URL("page.css", import.meta.url))).text();
    // With the id of the tab, the page takes the frame's place.
    return activated.ui.registerPage({
      id: "kith",
      label: "Kith",
      mount(container, { host, signal }) {
        const link: Link = {
          read: (request) => host.request("kith.overview", request),
          act: (request) => host.request("kith.act", request),
          canWrite: () => host.connection.canWrite,
          keep: (place) => sessionStorage.setItem(KEPT_PLACE, JSON.stringify(place)),
        };
        const place = JSON.parse(sessionStorage.getItem(KEPT_PLACE) ?? "null") ?? startingPlace(host.locale);
        void new App(container, styles, link, place, signal).show();
      },
    });
  },
};

export default plugin;
