// The dialog that gives a link and an embed code.
import { describeSize } from "../ui/bytes";
import { button, h } from "../ui/dom";
import { escapeHtml } from "../ui/markup";
import { copy } from "../ui/notices";
import { field, openDialog } from "../ui/popups";
import { encodeLink } from "../work/link";
import type { Session } from "./session";

function copyable(label: string, value: string): HTMLElement {
  const input = h("input", {
    value,
    readOnly: true,
    onfocus: () => input.setSelectionRange(0, value.length, "backward"),
  });
  const copyButton = button("Copy", () => {
    copy(value).then(
      () => (copyButton.textContent = "Copied"),
      () => input.focus(), // which selects the text, to be copied by hand
    );
  });
  copyButton.ariaLabel = `Copy the ${label.toLowerCase()}`;
  return h("div", { className: "copyable" }, field(label, input), copyButton);
}

export async function showSharing({ work, example }: Session, saveHtml: () => void): Promise<void> {
  const code = example === null ? await encodeLink(work) : null;
  const fragment = example !== null ? `#example=${example}` : code && `#code=${code}`;
  const offer = button("Save as an HTML file", () => {
    dialog.close();
    saveHtml();
  });

  const withLink = (hash: string) => {
    const address = (page: string) => new URL(page + hash, location.href).href;
    const size = 'width="640" height="480" style="border: 0"';
    return [
      h(
        "p",
        { className: "hint" },
        "The link holds the whole program as it is now. Nothing is uploaded.",
      ),
      copyable("Link", address(location.pathname)),
      copyable(
        "Embed code",
        `<iframe src="${escapeHtml(address("embed.html"))}" title="${escapeHtml(work.name)}" ${size}></iframe>`,
      ),
    ];
  };
  const withoutLink = () => {
    const size = describeSize(
      [...work.files.values()].reduce((sum, { length }) => sum + length, 0),
    );
    offer.className = "primary";
    return [
      h(
        "p",
        {},
        `With its files, this program is ${size}: too large for a link. Send it as one HTML file, which plays in any browser.`,
      ),
    ];
  };
  const dialog = openDialog(
    "Share",
    ...(fragment ? withLink(fragment) : withoutLink()),
    h("div", { className: "actions" }, offer),
  );
}
