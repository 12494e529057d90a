import puppeteer from "puppeteer-core";
import { findProgram } from "../../scripts/lib/programs.js";

const BROWSERS = {
  chromium: {
    setting: "CHROMIUM_PATH",
    commands: ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"],
    options: {
      browser: "chrome",
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        // Chromium refuses to start as root with its sandbox on.
        ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      ],
    },
  },
  firefox: {
    setting: "FIREFOX_PATH",
    commands: ["firefox", "firefox-esr"],
    options: { browser: "firefox" },
  },
};

/** @typedef {keyof typeof BROWSERS} BrowserName */

/** @param {BrowserName} name */
function locate(name) {
  const { setting, commands } = BROWSERS[name];
  return process.env[setting] || findProgram(...commands);
}

/** @param {BrowserName} name */
function absence(name) {
  return `${name} was not found: put it on PATH, or name it in ${BROWSERS[name].setting}`;
}

/**
 * The `skip` option for a test that needs a browser. In CI such a test fails instead.
 * @param {BrowserName} name
 * @returns {false | string}
 */
export function skipWithout(name) {
  return process.env.CI || locate(name) ? false : absence(name);
}

/**
 * Starts a headless browser with a new, empty profile. The caller closes it.
 * @param {BrowserName} name
 * @param {import("puppeteer-core").LaunchOptions} [overrides]
 */
export async function launch(name, overrides) {
  const executablePath = locate(name);
  if (!executablePath) throw new Error(absence(name));
  const options = /** @type {import("puppeteer-core").LaunchOptions} */ (BROWSERS[name].options);
  return puppeteer.launch({ headless: true, executablePath, ...options, ...overrides });
}
