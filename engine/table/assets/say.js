// The table's own words, and the language and theme that this browser last chose.

import { byId } from "../../viewer/assets/dom.js";
import { LANGUAGES, browsersLanguage } from "../../viewer/assets/settings.js";

export const TABLE = JSON.parse(byId("settings-of-the-table").textContent);
export const IS_GM = TABLE.seat === null;

export const language = () => document.documentElement.lang;

export const say = (key, values = {}) =>
  TABLE.labels[key][LANGUAGES.indexOf(language())].replace(/\{(\w+)\}/g, (_, name) => values[name]);

export const listed = (names) => new Intl.ListFormat(language()).format(names);

// A browser may refuse to store anything, and the table works without.
export function stored(store, key, value) {
  try {
    if (value === null) window[store].removeItem(key);
    else if (value !== undefined) window[store].setItem(key, JSON.stringify(value));
    return JSON.parse(window[store].getItem(key));
  } catch {
    return null;
  }
}

export function recallChoices() {
  const root = document.documentElement;
  const { lang, theme } = stored("localStorage", "choices") ?? {};
  const choices = { lang, theme };
  const first = LANGUAGES.includes(lang) ? lang : browsersLanguage();
  root.lang = first;
  Object.assign(root.dataset, { chosen: "" }, theme && { theme });
  new MutationObserver(() => {
    if (choices.lang || root.lang !== first) choices.lang = root.lang;
    stored("localStorage", "choices", { ...choices, theme: root.dataset.theme });
  }).observe(root, { attributeFilter: ["lang", "data-theme"] });
}
