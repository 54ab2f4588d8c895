// Where the icon on the home screen leads: the game that this phone kept last.

import { visits } from "../../offline/last-seen.js";

export default function () {
  const [last] = visits();
  location.replace(last ? `/games/${last.game}/table` : "/");
}
