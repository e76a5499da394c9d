// Requests to the server. A refusal is thrown, with the server's own errors.

import { html } from "../../viewer/assets/dom.js";
import { TABLE, language, say } from "./say.js";

export class Refusal extends Error {
  constructor(errors, status = 0) {
    super(errors[0].message);
    Object.assign(this, { errors, status });
  }
}

export const FIGHT_PATH = `/api/fights/${encodeURIComponent(TABLE.fight)}`;

export const address = (path, query = {}) => `${TABLE.root}${path}?${new URLSearchParams({ lang: language(), ...query })}`;
export const pageOf = (fight) => `${TABLE.root}/fights/${encodeURIComponent(fight)}`;

export async function checked(response) {
  if (response.ok) return response;
  const said = await response.json().catch(() => ({}));
  throw new Refusal(said.errors ?? [{ message: say("broken", response) }], response.status);
}

async function reach(method, path, body, query) {
  const sent = body instanceof Blob || body === undefined ? body : JSON.stringify(body);
  const response = await fetch(address(path, query), { method, body: sent }).catch(() => {
    throw new Refusal([{ message: say("unreached") }]);
  });
  return checked(response);
}

export const ask = async (...request) => (await reach(...request)).json();

export const panel = (name, body = {}) => ask("POST", `/panels/${encodeURIComponent(TABLE.fight)}/${name}`, body);

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// Answers can overtake each other. One that is no longer the latest gives null.
export function latestOnly(request) {
  let count = 0;
  return async (...given) => {
    const mine = ++count;
    const answer = await request(...given).catch((error) => {
      if (mine === count) throw error;
    });
    return mine === count ? answer : null;
  };
}

export function afterTyping(act, milliseconds = 250) {
  let timer = null;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(act, milliseconds);
  };
}

// Unlike a plain link, it can say why a download is refused.
export async function download(path, query) {
  const response = await reach("GET", path, undefined, query);
  const name = decodeURIComponent(response.headers.get("content-disposition").split("''")[1]);
  const href = URL.createObjectURL(await response.blob());
  html("a", "", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
