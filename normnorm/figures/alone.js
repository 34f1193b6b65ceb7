/* global connect */
// With no Python behind it. This runs just after the frame, which works without it too.
connect(document.currentScript.parentElement.querySelector("iframe"));
