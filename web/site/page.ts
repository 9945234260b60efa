// The frame that every page of the site shares.
import { escapeHtml } from "../src/ui/markup";
import { icons } from "../src/ui/icons";

/** What a page may load, apart from its scripts: nothing from another host. */
export const basePolicy =
  "default-src 'none'; base-uri 'none'; form-action 'none'; worker-src blob:";

// CodeMirror writes its own style sheet, which needs 'unsafe-inline'.
const policy = [
  basePolicy,
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob: data:",
  "connect-src 'self'",
  "frame-src 'self'",
].join("; ");

const logo = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32" aria-hidden="true">\
<rect width="32" height="32" rx="8" fill="#e8562a"/>\
<path d="M9 24l4-13 11 3" fill="none" stroke="#fff" stroke-width="3" stroke-linecap="round"/>\
<g fill="#fff"><circle cx="9" cy="24" r="3"/><circle cx="24" cy="14" r="3"/><circle cx="13" cy="11" r="4.5"/></g>\
<circle cx="13" cy="11" r="2" fill="#e8562a"/></svg>`;

export function head(title: string, securityPolicy: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${securityPolicy}">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<meta name="color-scheme" content="light dark">
<title>${title}</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(logo)}">`;
}

export const workspace = `<main id="workspace"><p class="loading">Loading…</p></main>
<noscript><p>Motion Machine needs JavaScript to run a program.</p></noscript>`;

const sections = [
  ["Playground", "index.html"],
  ["Gallery", "gallery.html"],
  ["Tutorial", "manual/tutorial.html"],
  ["Manual", "manual/language.html"],
] as const;

export type Section = (typeof sections)[number][0];

function header(root: string, current: Section): string {
  const link = ([name, path]: (typeof sections)[number]) =>
    `<a href="${root}${path}"${name === current ? ' aria-current="page"' : ""}>${name}</a>`;
  return `<header>
<a class="brand" href="${root}index.html">${logo}<span>Motion Machine</span></a>
<nav aria-label="Site">${sections.map(link).join("")}</nav>
<div id="tools"></div>
<button id="theme" class="quiet square" aria-label="Light or dark" title="Light or dark">\
<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="${icons.theme}"/></svg></button>
</header>`;
}

export interface Page {
  readonly title: string;
  /** Null for a page with no header. */
  readonly section: Section | null;
  /** The way from the page to the site's top: "" or "../". */
  readonly root: string;
  /** It names the page's style sheet, its body's class and, but for "reading", its script. */
  readonly kind: "playground" | "embed" | "reading";
  readonly body: string;
}

export function page({ title, section, root, kind, body }: Page): string {
  return `${head(escapeHtml(title), policy)}
<link rel="stylesheet" href="${root}styles/${kind}.css">
<script src="${root}scripts/site.js"></script>
${kind === "reading" ? "" : `<script type="module" src="${root}scripts/${kind}.js"></script>`}
<body class="${kind}">
${section ? header(root, section) : ""}
${body}
</html>
`;
}
