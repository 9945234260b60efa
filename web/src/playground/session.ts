// The work that this tab has open, and its saving. A link or an example is only a draft until it
// is edited, and then takes a new place in storage, so that opening one never replaces anything.
import { messageOf, tell, warn } from "../ui/notices";
import { workInAddress } from "../work/address";
import { listSaved, Slot } from "../work/store";
import { fieldsOf, LONGEST_NAME, withFiles, type Work } from "../work/work";
import octopus from "./octopus.mm";

export type SaveStatus = "draft" | "saved" | "unsaved";

export interface SessionEvents {
  /** Another program has been opened. `onChange` follows. */
  readonly onOpen: () => void;
  readonly onChange: (work: Work) => void;
  readonly onStatus: (status: SaveStatus) => void;
  /** Lets the user keep what cannot be saved. */
  readonly download: () => void;
}

const welcome: Work = {
  name: "octopus",
  main: "octopus.mm",
  files: new Map([["octopus.mm", octopus]]),
};

/** The page's address with its options, and without a program. */
function plainAddress(): string {
  const options = location.hash
    .slice(1)
    .split("&")
    .filter((field) => !/^(code=|example=|$)/.test(field));
  return location.pathname + location.search + (options.length > 0 ? `#${options.join("&")}` : "");
}

export class Session {
  work = welcome;
  /** The gallery's name for the work, until it is edited. */
  example: string | null = null;

  private slot: Slot | null = null;
  private isOpenElsewhere = false;
  private warning: HTMLElement | null = null;
  private undoOffer: HTMLElement | null = null;
  private readonly tabs = new BroadcastChannel("motionmachine.tabs");

  constructor(private readonly events: SessionEvents) {
    // A tab says which work it opens, and any tab that was there first says that it holds it.
    this.tabs.onmessage = ({ data }) => {
      const { opens, holds } = fieldsOf(data);
      if (!this.slot || this.isOpenElsewhere) return;
      if (opens === this.slot.id) this.tabs.postMessage({ holds: opens });
      if (holds === this.slot.id) this.isOpenElsewhere = true;
    };
    addEventListener("beforeunload", (event) => {
      if (this.warning) event.preventDefault();
    });
  }

  get savedId(): string | null {
    return this.slot?.id ?? null;
  }

  /** Opens what the address holds; else what this tab had; else the latest work; else the welcome. */
  async openAddress(): Promise<void> {
    if (!this.mayLeave()) return;
    try {
      const work = await workInAddress();
      if (work) {
        this.open(work, null, new URLSearchParams(location.hash.slice(1)).get("example"));
        return;
      }
    } catch (error) {
      warn(messageOf(error));
    }
    const saved = listSaved();
    const latest = saved.find(({ id }) => id === fieldsOf(history.state).work) ?? saved[0];
    try {
      if (latest) {
        await this.read(latest.id);
        return;
      }
    } catch (error) {
      warn(messageOf(error));
    }
    this.open(welcome, null);
  }

  async openSaved(id: string): Promise<void> {
    if (id === this.savedId || !this.mayLeave()) return;
    history.pushState(history.state, "", plainAddress());
    await this.read(id);
  }

  /** Opens a work of the user's own making, and saves it. */
  create(work: Work): void {
    if (!this.mayLeave()) return;
    history.pushState(null, "", plainAddress());
    this.open(work, null);
    this.save();
  }

  /** It is saved before it runs. */
  edit(work: Work): void {
    this.work = work;
    this.example = null;
    this.save();
    this.events.onChange(this.work);
  }

  /** For an edit that deletes or replaces files: it offers to bring them back. */
  editUndoably(work: Work, text: string): void {
    const lost = [...this.work.files].filter(([path, content]) => work.files.get(path) !== content);
    this.edit(work);
    if (lost.length === 0) return;
    this.undoOffer?.remove();
    this.undoOffer = tell(text, {
      label: "Undo",
      run: () => this.edit(withFiles(this.work, lost)),
    });
  }

  /** A saved work has been deleted, which may have made room for this one. */
  noteDeleted(id: string): void {
    if (id === this.savedId) {
      this.slot = null;
      this.events.onStatus("draft");
    } else if (this.warning) {
      this.save();
    }
  }

  private mayLeave(): boolean {
    return (
      !this.warning ||
      confirm(`“${this.work.name}” could not be saved. Leave it, and lose your changes?`)
    );
  }

  private async read(id: string): Promise<void> {
    const slot = new Slot(id);
    const { work, lost } = await slot.read();
    if (lost.length > 0)
      warn(`The browser has not kept ${lost.join(", ")}. Add what is missing again.`);
    history.replaceState({ work: id }, "", plainAddress());
    this.open(work, slot);
    this.tabs.postMessage({ opens: id });
  }

  private open(work: Work, slot: Slot | null, example: string | null = null): void {
    this.work = work;
    this.slot = slot;
    this.example = example;
    this.isOpenElsewhere = false;
    this.undoOffer?.remove();
    this.setStatus(slot ? "saved" : "draft");
    this.events.onOpen();
    this.events.onChange(work);
  }

  private save(): void {
    // A tab that was asleep has not said that it holds the work, so the record is checked too.
    if (this.slot && (this.isOpenElsewhere || this.slot.isChangedElsewhere)) {
      this.work = { ...this.work, name: `${this.work.name.slice(0, LONGEST_NAME - 7)} (copy)` };
      tell(
        `Another tab has this program too, so your changes here are saved as “${this.work.name}”.`,
      );
      this.slot = null;
      this.isOpenElsewhere = false;
    }
    if (!this.slot) {
      this.slot = new Slot();
      history.replaceState({ work: this.slot.id }, "", plainAddress());
    }
    const { slot, work } = this;
    slot.write(work).then(
      () => work === this.work && this.setStatus("saved"),
      (error: unknown) => this.failToSave(error),
    );
  }

  private setStatus(status: SaveStatus): void {
    this.warning?.remove();
    this.warning = null;
    this.events.onStatus(status);
  }

  private failToSave(error: unknown): void {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    const text = isFull
      ? "Your changes are not saved: the browser's storage is full. Download them, or delete an old program."
      : "Your changes are not saved: this browser does not let the page store them. Download them to keep them.";
    this.warning ??= warn(text, { label: "Download", run: this.events.download });
    this.events.onStatus("unsaved");
  }
}
