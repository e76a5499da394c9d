// The language and the theme, which follow the browser until the reader switches them.

import { html } from "./dom.js";

export const LANGUAGES = ["en", "pt"];

export function browsersLanguage() {
  const { lang, dataset } = document.documentElement;
  const asked = navigator.languages.map((code) => code.slice(0, 2).toLowerCase());
  return "chosen" in dataset ? lang : (asked.find((code) => LANGUAGES.includes(code)) ?? lang);
}

export const languageAfter = (code) => LANGUAGES[(LANGUAGES.indexOf(code) + 1) % LANGUAGES.length];

export const languageButton = (current, title, onclick) =>
  html("button", "tool", { id: "language", title, onclick },
    LANGUAGES.map((code) => html("span", code === current ? "current" : "", {}, code.toUpperCase())));

export function toggleTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
}
