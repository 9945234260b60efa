// Dialogs and menus. The browser traps the focus, closes them on Esc, and gives the focus back.
import { type Child, fill, h, iconButton } from "./dom";

/** Shows a modal dialog, which leaves the page when it is closed. */
export function openDialog(title: string, ...content: Child[]): HTMLDialogElement {
  const close = iconButton("close", "Close", () => dialog.close());
  const dialog = h("dialog", { ariaLabel: title }, h("h2", {}, title), ...content, close);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function field(label: string, control: HTMLElement): HTMLElement {
  return h("label", { className: "field" }, h("span", {}, label), control);
}

/** Asks for a line of text. `accept` takes it, or throws an Error that says what is wrong with it. */
export function ask(
  title: string,
  label: string,
  value: string,
  accept: (value: string) => void,
): void {
  const input = h("input", { value, required: true, spellcheck: false, autocapitalize: "off" });
  input.oninput = () => input.setCustomValidity("");
  const actions = h("div", { className: "actions" }, h("button", { className: "primary" }, title));
  const form = h("form", {}, field(label, input), actions);
  const dialog = openDialog(title, form);
  input.select();
  form.onsubmit = (event) => {
    event.preventDefault();
    try {
      accept(input.value.trim());
      dialog.close();
    } catch (error) {
      input.setCustomValidity((error as Error).message);
      input.reportValidity();
    }
  };
}

export interface MenuItem {
  readonly label: string;
  readonly detail?: string;
  readonly run: () => void;
}

/** Makes a button open a menu, whose items are asked for each time. */
export function attachMenu(opener: HTMLButtonElement, items: () => (MenuItem | false)[]): void {
  const menu = h("div", { className: "menu", role: "menu", popover: "auto" });
  menu.ariaLabel = opener.ariaLabel ?? opener.textContent;
  document.body.append(menu);
  Object.assign(opener, { popoverTargetElement: menu, ariaHasPopup: "menu" });

  const row = ({ label, detail, run }: MenuItem) => {
    const onclick = () => {
      menu.hidePopover();
      run();
    };
    const properties = { role: "menuitem", tabIndex: -1, onclick };
    return h("button", properties, label, detail !== undefined && h("small", {}, detail));
  };
  menu.addEventListener("beforetoggle", (event) => {
    if (event.newState !== "open") return;
    fill(menu, ...items().map((item) => item && row(item)));
    menu.firstElementChild?.setAttribute("autofocus", "");
    const { bottom, right } = opener.getBoundingClientRect();
    menu.style.top = `${bottom + 4}px`;
    menu.style.left = `max(0.5rem, ${right}px - var(--menu-width))`;
  });
  menu.onkeydown = (event) => {
    if (event.key === "Tab") menu.hidePopover();
    const rows = [...menu.querySelectorAll("button")];
    const at = rows.findIndex((other) => other === document.activeElement);
    const to = { ArrowDown: (at + 1) % rows.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    rows.at(to)?.focus();
  };
}
