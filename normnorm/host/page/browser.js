// Small jobs for which a browser has no single call.

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

// 32 hexadecimal digits. Over plain http there is no crypto.randomUUID.
export const randomName = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

// A child that is a string stays text.
export function newElement(tag, attributes, children = []) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children) element.append(child);
  return element;
}

export function onFileChosen(picker, use) {
  picker.addEventListener("change", () => {
    if (picker.files[0]) use(picker.files[0]);
    picker.value = ""; // So that choosing the same file again, once mended, is a change.
  });
}

// `area` is "localStorage" or "sessionStorage". It goes by name, since where it is switched off even a mention throws.
export function withStorage(area, use, otherwise = null) {
  try {
    return use(window[area]);
  } catch {
    return otherwise;
  }
}

export const readStored = (area, key) => withStorage(area, (storage) => JSON.parse(storage.getItem(key)));

// Gives whether the browser took it. Null removes it.
export const writeStored = (area, key, value) =>
  withStorage(
    area,
    (storage) => {
      if (value === null) storage.removeItem(key);
      else storage.setItem(key, JSON.stringify(value));
      return true;
    },
    false,
  );
