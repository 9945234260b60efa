// Runs the extension in FOLDER against a stand-in for VS Code, with the real server COMMAND, and
// prints what VS Code would be given: node vscode.cjs FOLDER COMMAND
/* global console, process */
'use strict';
const Module = require('node:module');

const [folder, command] = process.argv.slice(2);
const seen = {};
const providers = {};
const ignore = () => {};
const document = {
  uri: 'file:///absent/a.mm',
  languageId: 'motionmachine',
  version: 1,
  getText: () => 'const a = 1\ncolor 1, 0, 0\npush\nscale  a\ndrawSpere a\npop\n',
};

// Each of VS Code's classes keeps the operands that it was made from.
const vscode = new Proxy({
  Uri: { parse: String },
  CodeActionKind: {},
  window: { showErrorMessage: (text) => { seen.failure = text; } },
  workspace: new Proxy({
    textDocuments: [document],
    getConfiguration: () => ({ get: () => command }),
    createFileSystemWatcher: () => new Proxy({}, { get: () => ignore }),
  }, { get: (known, name) => known[name] ?? ignore }),
  languages: new Proxy({
    createDiagnosticCollection: () => ({ set: (_, list) => { seen.diagnostics = list; } }),
  }, { get: (known, name) => known[name] ?? ((_, provider) => Object.assign(providers, provider)) }),
}, {
  get: (known, name) => known[name] ?? class {
    constructor(...operands) { this[name] = operands; }
    set(...operands) { this[name].push(operands); }
  },
});

const load = Module._load;
Module._load = (name, ...rest) => (name === 'vscode' ? vscode : load(name, ...rest));

(async () => {
  const extension = require(folder);
  await extension.activate({ subscriptions: [] });
  const range = { start: { line: 4, character: 0 }, end: { line: 4, character: 0 } };
  const special = {
    provideCodeActions: [document, range],
    provideColorPresentations: [{ red: 0, green: 1, blue: 0, alpha: 1 }, { document, range }],
  };
  for (const [name, provide] of Object.entries(providers)) {
    seen[name] = await provide(...special[name] ?? [document, { line: 3, character: 7 }, 'b']);
  }
  await extension.deactivate();
  console.log(JSON.stringify(seen));
})();
