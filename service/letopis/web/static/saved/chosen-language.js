// A file may have no storage to keep a language in, so its address names one. This runs before `core/language.js`.

import { remember } from "../core/storage.js";

const named = location.hash.match(/^#(en|ru)$/)?.[1];
if (named) remember("language", named);
