// Colours a line of source, for the editor, the player's listing and the manual alike.

/** The language's built-in words, in lower case. The site's build reads them from the C tables. */
export interface Words {
  readonly statements: readonly string[];
  readonly instructions: readonly string[];
  readonly values: readonly string[];
}

export type TokenKind =
  | "comment"
  | "string"
  | "number"
  | "keyword"
  | "instruction"
  | "function"
  | "value"
  | "x"
  | "y"
  | "z"
  | "name"
  | "sign";

export interface Token {
  readonly kind: TokenKind;
  readonly from: number;
  readonly to: number;
}

const LONGEST_LINE = 5000; // characters; the rest stays plain
const TOKEN =
  /(?<comment>(?:#|;|\/\/).*)|(?<string>"(?:[^"\\]|\\.)*"?)|(?<number>(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?(?:deg)?)|(?<name>[\p{L}_][\p{L}\p{M}\d_]*)|\S/giu;

function kindOfName(name: string, isFirst: boolean, after: string, words: Words): TokenKind {
  if (name === "x" || name === "y" || name === "z") return name;
  if (name === "and" || name === "or" || name === "not") return "keyword";
  if (isFirst && words.statements.includes(name)) return "keyword";
  if (isFirst && words.instructions.includes(name)) return "instruction";
  if (after.startsWith("(")) return "function";
  // Any other word that starts a line calls a def, unless the line goes on from the one above.
  if (isFirst && !/^\s*[,*/+)]/.test(after)) return "function";
  return words.values.includes(name) ? "value" : "name";
}

export function tokenize(line: string, words: Words): Token[] {
  return Array.from(line.slice(0, LONGEST_LINE).matchAll(TOKEN), (match, count): Token => {
    const from = match.index;
    const to = from + match[0].length;
    const name = match.groups?.name?.toLowerCase();
    if (name)
      return { kind: kindOfName(name, count === 0, line.slice(to, to + 8), words), from, to };
    const kind = (["comment", "string", "number"] as const).find((group) => match.groups?.[group]);
    return { kind: kind ?? "sign", from, to };
  });
}

/** The whole line in pieces, each with its CSS class, or "" for plain text. */
export function colorLine(line: string, words: Words): { text: string; className: string }[] {
  const pieces = [];
  let done = 0;
  for (const { kind, from, to } of tokenize(line, words)) {
    if (kind === "name" || kind === "sign") continue;
    pieces.push({ text: line.slice(done, from), className: "" });
    pieces.push({ text: line.slice(from, to), className: `token-${kind}` });
    done = to;
  }
  return [...pieces, { text: line.slice(done), className: "" }];
}
