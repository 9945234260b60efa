// The entry of embed.html, which plays the program of a link inside another site's page.
// It never touches saved work.
import { createAssembler } from "../engine/assembler";
import { fetchFrom } from "../engine/loader";
import { h } from "../ui/dom";
import { attempt } from "../ui/notices";
import { workInAddress } from "../work/address";
import { createPlayer } from "./player";

async function play(): Promise<void> {
  const work = await workInAddress();
  if (!work)
    throw new Error(
      "This address holds no program. The playground's Share button makes one that does.",
    );
  document.title = work.name;
  await view.assembleAndShow(assembler, work);
}

const load = fetchFrom("engine/");
const assembler = createAssembler(load);
const view = createPlayer({ load, retry: () => attempt(play()) });
view.toolbar.append(
  h(
    "a",
    { className: "button quiet", href: `index.html${location.hash}`, target: "_blank" },
    "Edit",
  ),
);
attempt(play());
