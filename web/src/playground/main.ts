// The playground: it joins the saved work, the editor, the assembler and the studio.
import { editorKeys } from "../editor/editor";
import { createAssembler } from "../engine/assembler";
import { fetchFrom } from "../engine/loader";
import type { Line, Message, Project } from "../engine/types";
import { readOptions } from "../studio/options";
import { StudioView } from "../studio/view";
import { byId, fill, whenChanged } from "../ui/dom";
import { attempt } from "../ui/notices";
import { withFiles } from "../work/work";
import { downloadWork } from "./download";
import { Header } from "./header";
import { Importer } from "./importing";
import { Session } from "./session";
import { SourcePane } from "./source-pane";
import { createSplitter } from "./splitter";

const load = fetchFrom("engine/");
const assembler = createAssembler(load);

const session: Session = new Session({
  onOpen() {
    pane.reset();
    view.begin(readOptions());
    studio.command({ do: "highlight", place: null });
  },
  onChange(work) {
    void view.assembleAndShow(assembler, work);
    pane.update();
    header.showName(work.name);
  },
  onStatus: (status) => header.showStatus(status),
  download: () => attempt(downloadWork(session.work)),
});

const view: StudioView = new StudioView({
  load,
  retry: () => void view.assembleAndShow(assembler, session.work),
  editorKeys,
  onMessages: (messages) => editor.setMessages(messages),
  actions: {
    reveal: (message) => editMessage(message, () => editor.selectMessage(message)),
    fix: (message) => editMessage(message, () => editor.fix(message)),
  },
});
const { studio } = view;

const pane: SourcePane = new SourcePane({
  session,
  assembler,
  project: (): Project => session.work,
  onEdit: (file, text) => session.edit(withFiles(session.work, [[file, text]])),
  onCursor: (place) => studio.command({ do: "highlight", place }),
  onClick(place) {
    if (studio.state?.view.panel === "matrices") studio.command({ do: "goToLine", place });
  },
  debug: (place) => studio.command({ do: "goToLine", place }),
  reveal: (definition) => inFile(definition.file, () => editor.select(definition)),
  foreignText: async (file) => (await assembler.standardFile(file)) ?? studio.source(file),
  chooseFiles: () => importer.choose("this program"),
});
const { editor } = pane;
const importer: Importer = new Importer(session, pane, assembler);
const header: Header = new Header(session, view, load, importer);

/** Shows a file, and then does something there. */
function inFile(file: string, action: () => void): void {
  attempt(pane.reveal(file).then((isFound) => isFound && action()));
}

function editMessage({ file }: Message, action: () => void): void {
  if (file === null) return;
  inFile(file, () => {
    action();
    editor.focus();
  });
}

// While playing, the step is new at every frame, and the editor should follow only its line.
const markStep = whenChanged((json: string) => {
  const place = JSON.parse(json) as Line | null;
  if (place) inFile(place.file, () => editor.markStep(place.line));
  else editor.markStep(null);
});
studio.on("state", ({ step }) => markStep(JSON.stringify(step?.place ?? null)));
studio.on("picked", ({ file, line }) => inFile(file, () => editor.selectLine(line)));

const workspace = byId("workspace");
fill(workspace, pane.element, createSplitter(workspace), view.element);
addEventListener("popstate", () => attempt(session.openAddress()));
attempt(session.openAddress());
