// Every page starts here: take the token from the link, draw the frame, and hand `main` to the page.

import { fill } from "./core/dom.js";
import { language } from "./core/language.js";
import { keepPresses } from "./core/presses.js";
import { signIn } from "./core/session.js";
import { footer, masthead } from "./parts/frame.js";
import { errorText, failure, loading, toast } from "./parts/states.js";

const main = document.querySelector("main");
const { page, route } = document.documentElement.dataset;

function parameters() {
  const given = location.pathname.split("/");
  const names = route.split("/").map((part) => part.match(/^\{(\w+)/)?.[1]);
  return Object.fromEntries(names.map((name, index) => [name, given[index]]).filter(([name]) => name));
}

const linkedToken = () => location.hash.match(/^#token=(.+)/)?.[1];

async function takeToken() {
  const secret = linkedToken();
  if (!secret) return;
  try {
    await signIn(decodeURIComponent(secret));
  } catch (error) {
    // The token stays in the link until the service has seen it, so that a reload can try again.
    if (error.transient || error instanceof TypeError) throw error;
    toast(errorText(error));
  }
  history.replaceState(null, "", location.pathname + location.search);
}

document.documentElement.lang = language;
addEventListener("hashchange", () => linkedToken() && location.reload());
keepPresses();
fill(main, loading());
try {
  await takeToken().finally(() => main.before(masthead()));
  const { default: draw } = await import(`./pages/${page}/page.js`);
  await draw(main, parameters());
} catch (error) {
  fill(main, failure(error));
}
main.after(footer());
main.removeAttribute("aria-busy");
