// The offline page has its whole fight already.

import { startPage } from "./place.js";

startPage();
