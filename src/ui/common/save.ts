export function download(contents: Blob, name: string): void {
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(contents),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Takes a promise, because Safari allows the clipboard only while the click is being handled. */
export async function copy(text: Promise<Blob | string>): Promise<void> {
  const plain = text.then((contents) => new Blob([contents], { type: 'text/plain' }));
  await navigator.clipboard.write([new ClipboardItem({ 'text/plain': plain })]);
}
