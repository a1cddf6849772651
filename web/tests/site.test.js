// One file, so that the site is built and Chromium started only once.

import "./playing.js";
import "./connect4.js";
import "./margins.js";
import "./families.js";
import "./lessons.js";
import "./keys.js";
import "./links.js";
import "./saving.js";
import "./loading.js";
