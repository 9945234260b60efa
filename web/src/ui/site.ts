// The little that every page of the site does. It runs before the page is painted, so that a
// chosen theme never flashes.
const THEME_KEY = "motionmachine.theme";
const root = document.documentElement;

try {
  root.dataset.theme = localStorage.getItem(THEME_KEY) ?? "";
} catch {
  // Storage is forbidden here, so the system's theme serves.
}

function switchTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  root.dataset.theme = theme;
  try {
    localStorage.setItem(THEME_KEY, theme === system ? "" : theme);
  } catch {
    // It still lasts for this visit.
  }
}

/** Plays an example of the manual under its text. Only one plays at a time. */
function toggleExample(button: HTMLElement, address: string): void {
  const wasPlaying = button.ariaPressed === "true";
  document.querySelector(".example iframe")?.remove();
  for (const other of document.querySelectorAll("[data-play]")) other.ariaPressed = "false";
  if (wasPlaying) return;
  button.ariaPressed = "true";
  const frame = Object.assign(document.createElement("iframe"), {
    src: address,
    title: "The example, playing",
  });
  button.closest(".example")?.append(frame);
  frame.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  if (button?.id === "theme") switchTheme();
  if (button?.dataset.play) toggleExample(button, button.dataset.play);
});
