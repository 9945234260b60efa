// A card for every program of programs/, with its words from docs/gallery.md, and its files as a ZIP.
import type { Token } from "marked";
import { isHeading, publishPicture, readPage, toHtml } from "./markdown";
import { page } from "./page";
import { writeSite } from "./paths";
import { gather, programNames, publishExample } from "./programs";

/** What stands under each program's heading, in the page's order. */
function readSections(): Map<string, Token[]> {
  const sections = new Map<string, Token[]>();
  let section: Token[] = [];
  for (const token of readPage("gallery")) {
    if (isHeading(token, 2))
      sections.set(/([\w-]+)\.mm/.exec(token.text)?.[1] ?? "", (section = []));
    else section.push(token);
  }
  return sections;
}

async function card(name: string, section: Token[]): Promise<string> {
  const picture = section.find(({ raw }) => raw.startsWith("!["));
  const path = picture && /\]\((.+)\)/.exec(picture.raw)?.[1];
  const tables = section.filter(({ type }) => type === "table");
  const prose = section.filter((token) => token !== picture && !tables.includes(token));
  const words = await toHtml(prose, name, "");
  const keys = await toHtml(tables, name, "");
  return `<article>
<a href="index.html#example=${name}">${path ? `<img src="${publishPicture(path)}" alt="">` : ""}<h2>${name}</h2></a>
${words}${keys && `<details><summary>Keys</summary>${keys}</details>`}
</article>`;
}

export async function makeGallery(): Promise<void> {
  const sections = readSections();
  const names = new Set(
    [...sections.keys(), ...programNames].filter((name) => programNames.includes(name)),
  );
  const cards = [];
  for (const name of names) {
    publishExample(gather(name, `programs/${name}.mm`));
    cards.push(await card(name, sections.get(name) ?? []));
  }
  const body = `<main class="gallery">
<h1>Gallery</h1>
<p>Every scene is a program, written to be read. Open one and change it: your own work stays as it is.</p>
<div>${cards.join("\n")}</div>
</main>`;
  writeSite(
    "gallery.html",
    page({
      title: "Gallery · Motion Machine",
      section: "Gallery",
      root: "",
      kind: "reading",
      body,
    }),
  );
}
