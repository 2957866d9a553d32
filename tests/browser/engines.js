// Firefox and WebKitGTK, behind the few steps that their test needs. Playwright can drive only its own builds of them.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { onPath } from "./command.js";

/** Tries something until it gives a value, and throws its last error if it never does. */
export async function until(attempt) {
  for (const deadline = Date.now() + 60_000; ; await sleep(100)) {
    try {
      const value = await attempt();
      if (value) return value;
      throw new Error(`it never held that ${attempt}`);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export async function firefox(downloads) {
  const extraPrefsFirefox = { "browser.download.dir": downloads, "browser.download.folderList": 2, "browser.download.alwaysOpenPanel": false };
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: onPath("firefox-esr", "firefox"), extraPrefsFirefox, defaultViewport: { width: 1280, height: 800 } });
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    evaluate: (expression) => page.evaluate(expression),
    click: (selector) => page.click(selector),
    enter: (selector, text) => page.type(selector, `${text}\n`),
    choose: async (selector, paths) => (await page.$(selector)).uploadFile(...paths),
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** It has no headless mode, so it gets a display of its own. It saves downloads in the home folder. */
export async function webkit(downloads) {
  const display = spawn(onPath("Xvfb"), ["-displayfd", "1", "-screen", "0", "1280x900x24"], { stdio: ["ignore", "pipe", "ignore"] });
  const env = { ...process.env, HOME: downloads, DISPLAY: `:${String((await once(display.stdout, "data"))[0]).trim()}` };
  const port = await freePort();
  const driver = spawn(onPath("WebKitWebDriver"), [`--port=${port}`], { env, stdio: "ignore" });
  for (const child of [display, driver]) {
    child.unref();
    process.on("exit", () => child.kill());
  }
  display.stdout.destroy();

  let root = `http://127.0.0.1:${port}/session`;
  async function send(path, body, method = "POST") {
    const { value } = await (await fetch(root + path, { method, body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
  root += `/${(await until(() => send("", { capabilities: {} }))).sessionId}`;
  const element = async (selector) => `/element/${Object.values(await send("/element", { using: "css selector", value: selector }))[0]}`;
  const type = async (selector, text) => send(`${await element(selector)}/value`, { text });
  return {
    goto: (url) => send("/url", { url }),
    evaluate: (expression) => send("/execute/sync", { script: `return ${expression}`, args: [] }),
    click: async (selector) => send(`${await element(selector)}/click`, {}),
    enter: (selector, text) => type(selector, `${text}\uE007`),
    choose: (selector, paths) => type(selector, paths.join("\n")),
    async close() {
      await send("", undefined, "DELETE");
      driver.kill();
      display.kill();
    },
  };
}
