// The entry of player.html, which holds the engine and the program as base64 of gzipped bytes.
import { type Bytes, fromBase64, gunzip } from "../ui/bytes";
import { byId } from "../ui/dom";
import { attempt } from "../ui/notices";
import { createPlayer } from "./player";

async function unpack(name: string): Promise<Bytes> {
  try {
    return await gunzip(fromBase64(byId(name).textContent));
  } catch {
    throw new Error(
      `This file is damaged, or was cut short: its ${name} cannot be read. Ask for it again.`,
    );
  }
}

function play(): void {
  attempt(unpack("program").then((program) => view.show(program)));
}

const view = createPlayer({ load: async (file) => (await unpack(file)).buffer, retry: play });
if (window.parent === window) view.focus();
play();
