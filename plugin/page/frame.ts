// The entry of the read-only frame. Its document brings every section, and it navigates when it needs other data.
import { App } from "./app.js";
import type { Answer, Link } from "./overview.js";
import { type Place, startingPlace } from "./page.js";

interface Theme {
  mode: string;
  tokens: Record<string, string>;
}

/** Where the host's name for a colour in its message is not that of its own style variable. */
const VARIABLES: Record<string, string> = {
  surface: "bg",
  "accent-fill": "primary",
  "accent-fg": "primary-foreground",
  "font-mono": "mono",
};

const given: { styles: string; answer?: Answer<unknown>; place?: Place } = JSON.parse(
  document.getElementById("given")?.textContent ?? "",
);
/** The sandbox has no storage, but a window's name outlives a navigation. */
const carried: { place?: Place; theme?: Theme; scroll?: number } = JSON.parse(window.name || "{}");

let inCookie = JSON.stringify(given.place);
let leaving = false;

function wear(theme: Theme): void {
  carried.theme = theme;
  const { style } = document.documentElement;
  style.colorScheme = theme.mode;
  for (const [token, value] of Object.entries(theme.tokens)) style.setProperty(`--${VARIABLES[token] ?? token}`, value);
}

const link: Link = {
  canWrite: () => false,
  expire: () => delete given.answer,
  keep(place) {
    window.name = JSON.stringify({ theme: carried.theme, place });
    // A reload of the Control UI makes a new window. The Gateway answers this with a cookie and no document, so the
    // frame stays as it is.
    const text = JSON.stringify(place);
    if (text !== inCookie && !leaving) location.replace(`?${new URLSearchParams({ place: text })}`);
    inCookie = text;
  },
  async read({ sections: _all, ...request }) {
    const wanted = JSON.stringify(request);
    if (given.answer && wanted === new URLSearchParams(location.search).get("request")) return given.answer;
    window.name = JSON.stringify({ theme: carried.theme, place: app.place(), scroll: scrollY });
    leaving = true;
    location.replace(`?${new URLSearchParams({ request: wanted })}`);
    return new Promise(() => {});
  },
};

addEventListener("message", ({ source, data }) => {
  if (source === parent && data?.type === "openclaw:widget-theme") wear(data);
});
if (carried.theme) wear(carried.theme);
Object.assign(document.body.style, { margin: "0", background: "var(--bg, Canvas)" });
const start = carried.place ?? { ...startingPlace(navigator.language), ...given.place };
const app = new App(document.body, given.styles, link, start);
const { reveal } = app.page.place;
await app.show();
if (!reveal) scrollTo(0, carried.scroll ?? 0);
