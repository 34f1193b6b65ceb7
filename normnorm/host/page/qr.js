// QR codes, as images.

import { qrcode } from "qrcode";
import { attributeBinders } from "./markup.js";

export function qrImage(text) {
  const code = qrcode(0, "L");
  code.addData(encodeURI(text).replaceAll("%25", "%"));
  code.make();
  return `data:image/svg+xml,${encodeURIComponent(code.createSvgTag({ cellSize: 4, margin: 16, scalable: true }))}`;
}

// For ui.qr_code, whose text is live.
attributeBinders.qrOf = (image, _store, read, formula) => {
  let drawn = "";
  return () => {
    const text = read(Number(formula));
    if (text && text !== drawn) image.src = qrImage((drawn = text));
  };
};
