// Base64 and gzip, which links and the one-file player are both made of.

export type Bytes = Uint8Array<ArrayBuffer>;

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function fromBase64(text: string): Bytes {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

async function collect(stream: ReadableStream<Uint8Array>): Promise<Bytes> {
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export function gzip(content: BlobPart): Promise<Bytes> {
  return collect(new Blob([content]).stream().pipeThrough(new CompressionStream("gzip")));
}

/** Null if the result would be longer than `limit`; it stops unpacking as soon as it knows. */
export async function gunzipAtMost(packed: Bytes, limit: number): Promise<Bytes | null> {
  const reader = new Blob([packed])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"))
    .getReader();
  const pieces: Bytes[] = [];
  for (let size = 0; size <= limit;) {
    const { done, value } = await reader.read();
    if (done) return collect(new Blob(pieces).stream());
    pieces.push(value);
    size += value.length;
  }
  await reader.cancel();
  return null;
}

export function gunzip(packed: Bytes): Promise<Bytes> {
  return collect(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")));
}

export function describeSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
