// The fight's events. Whenever the stream breaks it is opened again, and starts with everything.

import { FIGHT_PATH, Refusal, address, checked, pause } from "./wire.js";

// The server sends something at least every 10 seconds.
const SILENCE = 25_000;

let connection = null;

function* eventsIn(blocks) {
  for (const block of blocks) {
    const field = (name) => block.match(new RegExp(`(?:^|\n)${name}: ([^\r\n]*)`))?.[1];
    if (field("data")) yield [field("event"), JSON.parse(field("data"))];
  }
}

// Unlike an EventSource, it can read why the stream is refused.
async function read(own, listeners) {
  let watchdog = null;
  const heard = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => own.abort(), SILENCE);
  };
  try {
    const response = await fetch(address(`${FIGHT_PATH}/events`, { board: true }), { signal: own.signal });
    const reader = (await checked(response)).body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (heard(); ; heard()) {
      const { done, value } = await reader.read();
      if (done) return;
      const blocks = (rest + value).split("\r\n\r\n");
      rest = blocks.pop();
      for (const [event, data] of eventsIn(blocks)) queueMicrotask(() => listeners[event]?.(data));
    }
  } finally {
    clearTimeout(watchdog);
  }
}

// Any earlier stream is closed. A hidden tab keeps none, since a browser has few for each server.
export async function connect(listeners) {
  connection?.abort();
  connection = null;
  while (!document.hidden) {
    const own = new AbortController();
    connection = own;
    const error = await read(own, listeners).catch((thrown) => thrown);
    if (connection !== own) return;
    listeners.lost(error instanceof Refusal ? error : null);
    await pause(error instanceof Refusal ? 3000 : 700);
    if (connection !== own) return;
  }
}
