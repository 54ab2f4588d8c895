// Following a stream of server-sent events. `EventSource` cannot send a token, so this reads them with `fetch`.

const LONGEST_SILENCE_MS = 45_000;
const RETRY_MS = [500, 1000, 2000, 5000];

/**
 * Calls `onChange(seq)` when entries follow `after`, and after a lost connection; never twice at once, and again if it
 * could not reach the service. `onState` hears whether the stream is open, and the error if it is refused for good.
 * Gives the function that stops it all.
 */
export function follow(api, path, { after = 0, onChange, onState = () => {} }) {
  const changed = coalesced(() => onChange(Number(after)));
  let connection, retry;
  let failures = 0;

  async function listen() {
    hangUp();
    // A browser has six connections to a host, and tabs in the background would use them up.
    if (document.hidden) return;
    const mine = (connection = new AbortController());
    try {
      const asked = { query: { brief: true }, headers: { "Last-Event-ID": after }, signal: mine.signal };
      const response = await api.send("GET", path, asked);
      onState(true);
      if (failures) changed();
      failures = 0;
      await readIds(response, mine, (id) => {
        after = id;
        changed();
      });
    } catch (error) {
      if (error.status && !error.transient) return onState(false, error);
    }
    if (connection !== mine) return;
    onState(false);
    retry = setTimeout(listen, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
  }

  function hangUp() {
    clearTimeout(retry);
    connection?.abort();
    connection = null;
  }

  const following = new AbortController();
  for (const event of ["visibilitychange", "online", "offline"]) {
    addEventListener(event, listen, { signal: following.signal });
  }
  listen();
  return () => {
    following.abort();
    hangUp();
  };
}

async function readIds(response, connection, onId) {
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  for (;;) {
    // Lost Wi-Fi closes nothing: the only sign is that the service's keep-alive comments stop.
    const watchdog = setTimeout(() => connection.abort(), LONGEST_SILENCE_MS);
    const { value, done } = await reader.read().finally(() => clearTimeout(watchdog));
    if (done) return;
    const lines = (unfinished + decoder.decode(value, { stream: true })).split("\n");
    unfinished = lines.pop();
    const last = lines.filter((line) => line.startsWith("id:")).pop();
    if (last) onId(last.slice(3).trim());
  }
}

/** Runs `work` for each burst of calls, one run at a time. */
export function coalesced(work) {
  let running = false;
  let wanted = false;
  return async function run() {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } catch (error) {
      if (!error.transient) throw error;
      setTimeout(run, RETRY_MS.at(-1));
    } finally {
      running = false;
    }
  };
}
