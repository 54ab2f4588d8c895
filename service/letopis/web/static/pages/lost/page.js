// An address that no page has.

import { ApiError } from "../../core/api.js";

export default function () {
  throw new ApiError(404);
}
