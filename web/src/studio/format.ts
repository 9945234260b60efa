// How the studio's panels show numbers, places and matrices.
import type { Line, Matrix } from "../engine/types";
import { h } from "../ui/dom";

/** With three decimals and no "-0.000"; a huge number gets an exponent. */
export function fixed(value: number): string {
  return Math.abs(value) >= 1e5
    ? value.toExponential(1)
    : value.toFixed(3).replace(/^-(?=[0.]+$)/, "");
}

export function describeLine({ file, line }: Line): string {
  return `${file.slice(file.lastIndexOf("/") + 1)}:${line}`;
}

export function heading(text: string): HTMLElement {
  return h("h3", {}, text);
}

/** What a panel says while it has nothing to list, with a line of source that would give it something. */
export function emptyHint(text: string, example: HTMLElement): HTMLElement {
  return h("p", { className: "hint" }, text, example);
}

function numberCell(value: number, before = value): HTMLElement {
  const text = fixed(value);
  return h(
    "td",
    { className: text === "0.000" ? "zero" : "" },
    fixed(before) === text ? text : h("mark", {}, text),
  );
}

const COLUMNS = ["x axis", "y axis", "z axis", "origin"];

/** The numbers that differ from `before` are lit. */
export function matrixTable(
  name: string,
  matrix: Matrix,
  before: Matrix | null = null,
): HTMLElement {
  const cell = (index: number) => numberCell(matrix[index] ?? 0, before?.[index]);
  return h(
    "table",
    { className: "matrix", ariaLabel: name },
    h("thead", {}, h("tr", {}, ...COLUMNS.map((column) => h("th", { scope: "col" }, column)))),
    h(
      "tbody",
      {},
      ...[0, 4, 8].map((row) => h("tr", {}, ...COLUMNS.map((_, column) => cell(row + column)))),
      h("tr", { className: "constant" }, ...["0", "0", "0", "1"].map((text) => h("td", {}, text))),
    ),
  );
}

/** In rows of four. */
export function numberTable(name: string, numbers: readonly number[]): HTMLElement {
  const row = (first: number) =>
    h("tr", {}, ...numbers.slice(first, first + 4).map((value) => numberCell(value)));
  const rows = [0, 4, 8, 12].filter((first) => first < numbers.length).map(row);
  return h("table", { className: "matrix", ariaLabel: name }, ...rows);
}
