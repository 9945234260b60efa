import { decodeLink } from "./link";
import { fetchExample } from "./reading";
import type { Work } from "./work";

/** The program that the page's address holds or names. Null if it has none; it throws if it is damaged. */
export async function workInAddress(): Promise<Work | null> {
  const fields = new URLSearchParams(location.hash.slice(1));
  const code = fields.get("code");
  const example = fields.get("example");
  if (code !== null) return decodeLink(code);
  return example === null ? null : fetchExample(example);
}
