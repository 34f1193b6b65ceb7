// Tells cloud.css when the page is on Streamlit Community Cloud.

import { onCloud } from "./frames.js";
import { behaviours } from "./picture.js";

behaviours.push(({ isPage, root }) => isPage && root.toggleAttribute("data-on-cloud", onCloud()));
