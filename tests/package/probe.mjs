// usage: probe.mjs PLUGIN_FOLDER HOME
// Loads the addon as the Gateway does, and prints what it answers to a good request and to a bad one.
const [folder, home] = process.argv.slice(2);
const { Engine } = await import(`${folder}/dist/engine.js`);
const { platformName } = await import(`${folder}/dist/native.js`);

const engine = new Engine({ home, timezone: "Asia/Calcutta" }, { callbacks: {}, log() {} });
const good = await engine.call("intercept_message", { text: "remind me in 3 days at 9am to call the bank" }, {});
const bad = await engine.call("kith_calendar", { action: "add", source: `${home}/missing.ics` }, {});
await engine.close();
console.log(JSON.stringify({ platform: platformName(), good, bad }));
