// The language's words, read from the tables that the assembler itself is made of.
import type { Words } from "../src/language/tokens";
import { readSource } from "./paths";

function namesIn(path: string, row: RegExp): string[] {
  const names = [...readSource(path).matchAll(row)].map(([, name = ""]) => name.toLowerCase());
  if (names.length === 0) throw new Error(`${path} has no row like ${row.source}`);
  return [...new Set(names)];
}

function opcodes(form: string): string[] {
  return namesIn(
    "vm/program/opcode_table.h",
    new RegExp(`^MM_OPCODE\\(\\w+, *"(\\w+)", *${form},`, "gm"),
  );
}

export const words: Words = {
  statements: namesIn("grammar/tree/words.h", /^ +X\(\w+, "(\w+)"/gm),
  instructions: opcodes("INSTRUCTION"),
  values: [...opcodes("VALUE"), ...namesIn("grammar/tree/words.c", /\{"(\w+)", \{/g)],
};
