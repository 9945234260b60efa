// A work as a ZIP file: its own files, which the desktop's `mm` runs as they are, and a manifest.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { type Bytes, describeSize } from "../ui/bytes";
import { fieldsOf, type Work } from "./work";

const MANIFEST = "motionmachine.json";
const FORMAT = 1;
const LARGEST_CONTENT = 500_000_000;

export function pack({ name, main, files }: Work): Bytes {
  const all = [
    ...files,
    [MANIFEST, JSON.stringify({ format: FORMAT, name, main }) + "\n"] as const,
  ];
  const entries = all.map(
    ([path, content]) => [path, typeof content === "string" ? strToU8(content) : content] as const,
  );
  return new Uint8Array(zipSync(Object.fromEntries(entries)));
}

export interface Archive {
  readonly files: [path: string, bytes: Uint8Array][];
  /** Null for a ZIP file that the playground did not make. */
  readonly manifest: { readonly name?: unknown; readonly main?: unknown } | null;
}

export function unpack(zip: Uint8Array): Archive {
  let size = 0;
  const { [MANIFEST]: manifest, ...files } = unzipSync(zip, {
    filter({ name, originalSize }) {
      size += originalSize;
      if (size > LARGEST_CONTENT)
        throw new Error(`It unpacks to more than ${describeSize(LARGEST_CONTENT)}.`);
      return !name.endsWith("/") && !name.startsWith("__MACOSX/");
    },
  });
  const fields = manifest ? fieldsOf(JSON.parse(strFromU8(manifest))) : null;
  if (fields && fields.format !== FORMAT)
    throw new Error("It was made by a newer playground than this one.");
  return { files: Object.entries(files), manifest: fields };
}
