// A page of docs/ as HTML, with its links led to the site's pages and its examples made to run.
import { existsSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { Marked, type Token, type Tokens } from "marked";
import { colorLine } from "../src/language/tokens";
import { escapeHtml } from "../src/ui/markup";
import { encodeLink } from "../src/work/link";
import { stemOf } from "../src/work/work";
import { readSource, sourcePath, writeSite } from "./paths";
import { gather, programNames, publishExample } from "./programs";
import { words } from "./words";

export function readPage(name: string): Token[] {
  return new Marked().lexer(readSource(`docs/${name}.md`));
}

export function isHeading(token: Token, depth: number): token is Tokens.Heading {
  return token.type === "heading" && token.depth === depth;
}

/** The anchor that GitHub gives a heading, so that one link serves in both places. */
export function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
}

/** Copies a picture of docs/ to the site, and gives its address from the site's top. */
export function publishPicture(path: string): string {
  writeSite(`manual/${path}`, readFileSync(sourcePath(`docs/${path}`)));
  return `manual/${path}`;
}

/** Null for a file of the project that the site does not have. */
function linkTarget(href: string, root: string): string | null {
  if (/^(https?:|#)/.test(href)) return href;
  const [file = "", anchor] = href.split("#");
  const path = posix.join("docs", file);
  const name = stemOf(path);
  if (path === "docs/gallery.md") return `${root}gallery.html`;
  if (path === `docs/${name}.md` && existsSync(sourcePath(path)))
    return `${root}manual/${name}.html${anchor ? `#${anchor}` : ""}`;
  return path === `programs/${name}.mm` && programNames.includes(name)
    ? `${root}index.html#example=${name}`
    : null;
}

function colored(source: string): string {
  const piece = ({ text, className }: { text: string; className: string }) =>
    className ? `<span class="${className}">${escapeHtml(text)}</span>` : escapeHtml(text);
  return source
    .split("\n")
    .map((line) => colorLine(line, words).map(piece).join(""))
    .join("\n");
}

/** The link of each whole program. It can use the programs and captures that the page has named. */
async function exampleLinks(tokens: Token[], title: string): Promise<Map<Token, string>> {
  const flat: Token[] = [];
  void new Marked().walkTokens(tokens, (token) => void flat.push(token));
  const links = new Map<Token, string>();
  const files = new Map<string, string>();
  let introduction = "";
  for (const token of flat) {
    if (token.type === "paragraph") introduction = token.raw;
    if (token.type !== "code") continue;
    const text = `${(token as Tokens.Code).text}\n`;
    if (token.lang === "bvh") files.set(/`([\w-]+\.bvh)`/.exec(introduction)?.[1] ?? "", text);
    if (token.lang !== "mm") continue;
    const main =
      (/^# ([\w-]+\.mm)/.exec(text) ?? /`([\w-]+\.mm)`[^`]*$/.exec(introduction))?.[1] ??
      "example.mm";
    files.set(main, text);
    const name = `${title}-${links.size + 1}`;
    const work = gather(name, main, files);
    const code = await encodeLink(work);
    if (code === null) publishExample(work); // its assets are too large for a link
    links.set(token, code === null ? `#example=${name}` : `#code=${code}`);
  }
  return links;
}

export async function toHtml(tokens: Token[], name: string, root: string): Promise<string> {
  const links = await exampleLinks(tokens, name);
  const marked = new Marked({
    renderer: {
      heading({ depth, text, tokens }) {
        return `<h${depth} id="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
      },
      link({ href, tokens }) {
        const target = linkTarget(href, root);
        const text = this.parser.parseInline(tokens);
        return target === null ? text : `<a href="${escapeHtml(target)}">${text}</a>`;
      },
      image: ({ href, text }) =>
        `<img src="${root}${publishPicture(href)}" alt="${escapeHtml(text)}" loading="lazy">`,
      code(token) {
        const isSource = token.lang === "mm" || token.lang === "asm"; // the second cannot run alone
        const block = `<pre tabindex="0"><code>${isSource ? colored(token.text) : escapeHtml(token.text)}</code></pre>`;
        const link = links.get(token);
        if (!link) return block;
        return `<div class="example">${block}<div class="actions">\
<button data-play="${root}embed.html${link}" aria-pressed="false">Play here</button>\
<a class="button primary" href="${root}index.html${link}">Open in the editor</a></div></div>\n`;
      },
    },
  });
  return marked.parser(tokens);
}
