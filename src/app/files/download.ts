/** ms. Safari reads the address some time after the click. */
const READING_TIME = 60_000;

/** Has the browser save a file. */
export function download(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), READING_TIME);
}
