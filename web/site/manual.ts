// Each page of docs/ as a page of the site, beside a list of them all.
import { readdirSync } from "node:fs";
import { escapeHtml } from "../src/ui/markup";
import { extensionOf, stemOf } from "../src/work/work";
import { anchorOf, isHeading, readPage, toHtml } from "./markdown";
import { page } from "./page";
import { readSource, sourcePath, writeSite } from "./paths";

/** The pages' short names, in the order of the README's table; then any that it leaves out. */
function listPages(): Map<string, string> {
  const rows = [...readSource("README.md").matchAll(/^\| \[(.+?)\]\(docs\/([\w-]+)\.md\)/gm)];
  const listed = rows.map(([, label = "", name = ""]) => [name, label] as const);
  const names = readdirSync(sourcePath("docs"))
    .filter((file) => extensionOf(file) === "md")
    .map(stemOf);
  const labels = new Map(listed.filter(([name]) => names.includes(name)));
  for (const name of names) labels.set(name, labels.get(name) ?? name);
  labels.delete("gallery"); // which has a page of its own making
  return labels;
}

export async function makeManual(): Promise<void> {
  const labels = listPages();
  for (const [name, label] of labels) {
    const tokens = readPage(name);
    const outline = tokens
      .filter((token) => isHeading(token, 2))
      .map(
        ({ text }) =>
          `<li><a href="#${anchorOf(text)}">${escapeHtml(text.replaceAll("`", ""))}</a>`,
      );
    const entries = [...labels].map(([other, text]) =>
      other === name
        ? `<li><a href="#content" aria-current="page">${escapeHtml(text)}</a><ul>${outline.join("")}</ul>`
        : `<li><a href="${other}.html">${escapeHtml(text)}</a>`,
    );
    const body = `<div class="manual">
<main id="content">${await toHtml(tokens, name, "../")}</main>
<nav aria-label="Manual"><ul>${entries.join("\n")}</ul></nav>
</div>`;
    const section = name === "tutorial" ? "Tutorial" : "Manual";
    writeSite(
      `manual/${name}.html`,
      page({ title: `${label} · Motion Machine`, section, root: "../", kind: "reading", body }),
    );
  }
}
