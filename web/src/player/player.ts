// A page that plays one program: the studio, and its source while the debugger is open.
import { readOptions } from "../studio/options";
import { StudioView, type ViewSetup } from "../studio/view";
import { byId, fill } from "../ui/dom";
import { createListing } from "./listing";

export function createPlayer(setup: ViewSetup): StudioView {
  const view = new StudioView(setup);
  const { studio } = view;
  fill(byId("workspace"), createListing(studio), view.element);
  // With no editor to select a line in, a click on a shape of a paused picture opens the debugger.
  studio.on("picked", (place) => {
    const isBare = document.documentElement.hasAttribute("data-bare");
    const { state } = studio;
    if (!isBare && state?.view.panel !== "matrices" && state?.timeline.playing === false)
      studio.command({ do: "goToLine", place });
  });
  view.begin(readOptions());
  addEventListener("hashchange", () => location.reload());
  return view;
}
