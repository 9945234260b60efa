// The dialog that lists the work saved in this browser.
import { button, fill, h, iconButton } from "../ui/dom";
import { attempt } from "../ui/notices";
import { openDialog } from "../ui/popups";
import { deleteSaved, listSaved, type Summary } from "../work/store";
import type { Work } from "../work/work";
import type { Session } from "./session";

const blank: Work = {
  name: "untitled",
  main: "main.mm",
  files: new Map([["main.mm", "rotate y t\ncolor 1, 0.6, 0.2\ndrawBox -1,-1,-1, 1,1,1\n"]]),
};

export function showPrograms(session: Session, chooseFiles: () => void): void {
  const closeAnd = (action: () => void) => () => {
    dialog.close();
    action();
  };
  const remove = async ({ id, name }: Summary) => {
    if (!confirm(`Delete “${name}” from this browser? That cannot be undone.`)) return;
    await deleteSaved(id);
    session.noteDeleted(id);
    showList();
    create.focus();
  };
  const row = (summary: Summary) => {
    const { id, name, modified } = summary;
    const when = new Date(modified).toLocaleString(undefined, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const open = button(
      name,
      closeAnd(() => attempt(session.openSaved(id))),
      "quiet",
    );
    open.append(h("small", {}, when));
    open.ariaCurrent = String(id === session.savedId);
    return h(
      "li",
      {},
      open,
      iconButton("trash", `Delete ${name}`, () => attempt(remove(summary))),
    );
  };
  const list = h("ul", { className: "programs" });
  const showList = () => {
    const rows = listSaved().map(row);
    fill(
      list,
      ...rows,
      rows.length === 0 &&
        h("li", { className: "hint" }, "Nothing yet. Whatever you edit appears here."),
    );
  };
  const create = button(
    "New program",
    closeAnd(() => session.create(blank)),
    "primary",
  );

  showList();
  const dialog = openDialog(
    "Your programs",
    h(
      "p",
      { className: "hint" },
      "They are saved as you type, in this browser only. Download those that you want to keep for good.",
    ),
    list,
    h("div", { className: "actions" }, button("Open files…", closeAnd(chooseFiles)), create),
  );
}
