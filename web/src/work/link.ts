// A work as the text after `#code=`: a version, a dot, and base64url of gzipped JSON.
// Links are kept for good, so a change of form takes a new version, and the old stay readable.
import { describeSize, fromBase64, gunzipAtMost, gzip, toBase64 } from "../ui/bytes";
import { type Content, fieldsOf, makeWork, type Work } from "./work";

const VERSION = 1;
/** Browsers take more, but mail and chat programs cut long links. */
export const LONGEST_LINK = 30_000;
const LARGEST_CONTENT = 4_000_000;

/** Null if the work is too large for a link. */
export async function encodeLink({ name, main, files }: Work): Promise<string | null> {
  const size = [...files.values()].reduce((sum, content) => sum + content.length, 0);
  if (size > LARGEST_CONTENT) return null;
  const list = [...files].map(([path, content]) =>
    typeof content === "string" ? { path, text: content } : { path, base64: toBase64(content) },
  );
  const json = new TextEncoder().encode(JSON.stringify({ name, main, files: list }));
  const base64 = toBase64(await gzip(json));
  if (json.length > LARGEST_CONTENT || base64.length > LONGEST_LINK) return null;
  return `${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

function readFile(file: unknown): [string, Content] {
  const { path, text, base64 } = fieldsOf(file);
  if (typeof path === "string" && typeof text === "string") return [path, text];
  if (typeof path === "string" && typeof base64 === "string") return [path, fromBase64(base64)];
  throw new Error("A file has no name or no content.");
}

const DAMAGED = "This link is damaged, or was cut short on its way. Ask for it again.";

async function unpack(base64url: string): Promise<unknown> {
  let json;
  try {
    json = await gunzipAtMost(
      fromBase64(base64url.replaceAll("-", "+").replaceAll("_", "/")),
      LARGEST_CONTENT,
    );
    if (json) return JSON.parse(new TextDecoder().decode(json));
  } catch {
    throw new Error(DAMAGED);
  }
  throw new Error(
    `This link is too large: it unpacks to more than ${describeSize(LARGEST_CONTENT)}.`,
  );
}

/** Throws an Error whose message is a sentence for the user. */
export async function decodeLink(code: string): Promise<Work> {
  // What follows the base64 is ignored: it is the full stop or bracket of the sentence around the link.
  const [, version, base64url] = /^(\d+)\.([\w-]+)/.exec(code) ?? [];
  if (!version || !base64url) throw new Error(DAMAGED);
  if (Number(version) > VERSION)
    throw new Error("This link was made by a newer playground than this one.");
  const { name, main, files } = fieldsOf(await unpack(base64url));
  try {
    return makeWork(name, main, Array.isArray(files) ? files.map(readFile) : []);
  } catch (error) {
    throw new Error(`This link holds no program that can be opened. ${(error as Error).message}`);
  }
}
