// The source beside the debugger, in a page that has no editor.
import type { Line, Studio } from "../engine/types";
import { codeLine } from "../language/words";
import { fill, h, setText } from "../ui/dom";

/** A long file is shown this many lines at a time, around the step. */
const PAGE_LINES = 1000;

export function createListing(studio: Studio): HTMLElement {
  const title = h("code");
  const list = h("ol", {
    className: "listing",
    tabIndex: 0,
    ariaLabel: "Lines. Click one to go to it.",
  });
  let wanted: Line | null = null;
  let shownFile: string | null = null;

  const showPage = (file: string, text: string | null, line: number) => {
    const first = Math.max(1, line - PAGE_LINES / 2);
    const row = (source: string, i: number) =>
      h(
        "li",
        { onclick: () => studio.command({ do: "goToLine", place: { file, line: first + i } }) },
        codeLine(source),
      );
    const lines = text?.split("\n").slice(first - 1, first - 1 + PAGE_LINES);
    fill(list, ...(lines?.map(row) ?? []));
    list.start = first;
    setText(title, lines ? file : "This file was assembled without its source.");
    shownFile = file;
  };

  const show = async (place: Line) => {
    const { file, line } = (wanted = place);
    if (file !== shownFile || !list.children[line - list.start]) {
      const text = await studio.source(file);
      if (wanted !== place) return;
      showPage(file, text, line);
    }
    list.querySelector(".step-line")?.classList.remove("step-line");
    const row = list.children[line - list.start];
    row?.classList.add("step-line");
    if (row instanceof HTMLElement) list.scrollTop = row.offsetTop - list.clientHeight / 2;
  };

  studio.on("state", ({ step }) => {
    if (!step) wanted = null;
    else if (step.place.file !== wanted?.file || step.place.line !== wanted.line)
      void show(step.place);
  });
  return h(
    "section",
    { className: "source", ariaLabel: "Source" },
    h("div", { className: "toolbar" }, title),
    list,
  );
}
