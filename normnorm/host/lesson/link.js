// A lesson in a link: "VERSION.DATA.z", where DATA is its text, deflated and in URL-safe base64.

import { fromBase64 } from "../page/browser.js";
import { LESSON_LIMITS, LESSON_VERSION, LessonError, checkLessonLength, checkLessonVersion } from "./format.js";

const PACKED_SLICE = 512; // Deflate swells at most a thousandfold, so an overlong lesson is caught within a slice.
const MOST_PACKED = 4 * LESSON_LIMITS.characters + 1000; // Base64 of three-byte characters that do not compress.

export async function packLesson(text) {
  const deflated = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  // It ends in a letter, since mail programs leave a last "-" or "_" out of a link.
  return `${LESSON_VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}.z`;
}

export async function unpackLesson(packed) {
  if (packed.length > MOST_PACKED) checkLessonLength(Infinity);
  const [version, data = ""] = packed.replace(/\s/g, "").split(".");
  if (/^\d+$/.test(version)) checkLessonVersion(version);
  try {
    return await inflateLesson(fromBase64(data.replaceAll("-", "+").replaceAll("_", "/")));
  } catch (error) {
    if (error instanceof LessonError) throw error;
    throw new LessonError(
      "This lesson's link is cut off or damaged. This can happen to long links in email and chat. " +
        "Copy the whole link again, or ask for the lesson as a file.",
    );
  }
}

async function inflateLesson(bytes) {
  let at = 0;
  const slices = new ReadableStream({
    pull: (stream) => (at < bytes.length ? stream.enqueue(bytes.slice(at, (at += PACKED_SLICE))) : stream.close()),
  });
  const reader = slices
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let text = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    text += part.value;
    checkLessonLength(text.length);
  }
  return text;
}
