import { h } from "../ui/dom";
import { baseName, type Content, type Work } from "../work/work";

const RELEASE_MILLISECONDS = 60_000; // the browser does not say when it has read the blob

export function download(name: string, content: Blob | Content): void {
  const part = content instanceof Uint8Array ? content.slice() : content;
  // With a type such as text/plain, some browsers would add ".txt" to the name.
  const href = URL.createObjectURL(new Blob([part], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), RELEASE_MILLISECONDS);
}

/** One file is saved as it is, and several as a ZIP file. */
export async function downloadWork(work: Work): Promise<void> {
  const only = work.files.size === 1 ? work.files.get(work.main) : undefined;
  if (only !== undefined) {
    download(baseName(work.main), only);
    return;
  }
  const { pack } = await import("../work/archive");
  download(`${work.name}.zip`, pack(work));
}
