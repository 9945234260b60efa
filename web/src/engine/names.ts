import type { Program } from "./types";

/** What the Assembler knows of a program beyond its `.mmb`, for the Studio: see web/c/names.h. */
export const debuggerNames = new WeakMap<Program, Uint8Array>();
