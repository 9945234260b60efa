// @ts-check
// Starts `mm lsp`, and puts its answers into VS Code's own types.
'use strict';
const vscode = require('vscode');
const { Connection } = require('./connection.js');

const LANGUAGE = 'motionmachine';

/**
 * The parts of the protocol that `mm lsp` sends.
 * @typedef {{line: number, character: number}} Position
 * @typedef {{start: Position, end: Position}} Range
 * @typedef {{uri: string, range: Range}} Location
 * @typedef {{range: Range, newText: string}} Edit
 * @typedef {{changes: Record<string, Edit[]>}} Changes
 * @typedef {{range: Range, severity: number, message: string,
 *            relatedInformation?: {location: Location, message: string}[]}} Diagnostic
 * @typedef {{name: string, detail: string, kind: number, range: Range, selectionRange: Range,
 *            children?: Outline[]}} Outline
 * @typedef {{label: string, kind: number, textEdit?: Edit}} Completion
 * @typedef {{completion: {items: Completion[]}, signatureHelp: vscode.SignatureHelp,
 *            hover: {contents: {value: string}, range: Range}, definition: Location[],
 *            references: Location[], prepareRename: Range, rename: Changes,
 *            documentSymbol: Outline[], formatting: Edit[], colorPresentation: {label: string}[],
 *            foldingRange: {startLine: number, endLine: number}[],
 *            documentColor: {range: Range, color: vscode.Color}[],
 *            codeAction: {title: string, edit: Changes}[]}} Results
 */

/** @type {Connection} */
let connection;

// The protocol counts kinds and severities from 1, and VS Code from 0.

/** @param {Position} position */
const fromPosition = ({ line, character }) => ({ line, character });
/** @param {Range} range */
const fromRange = ({ start, end }) => ({ start: fromPosition(start), end: fromPosition(end) });
/** @param {Range} range */
const toRange = ({ start, end }) => new vscode.Range(start.line, start.character, end.line, end.character);
/** @param {Location} location */
const toLocation = ({ uri, range }) => new vscode.Location(vscode.Uri.parse(uri), toRange(range));
/** @param {Edit} edit */
const toEdit = ({ range, newText }) => new vscode.TextEdit(toRange(range), newText);

/** @param {Changes} changes */
function toWorkspaceEdit({ changes }) {
  const edit = new vscode.WorkspaceEdit();
  for (const [uri, edits] of Object.entries(changes)) edit.set(vscode.Uri.parse(uri), edits.map(toEdit));
  return edit;
}

/** @param {Diagnostic} diagnostic */
function toDiagnostic({ range, message, severity, relatedInformation = [] }) {
  return Object.assign(new vscode.Diagnostic(toRange(range), message, severity - 1), {
    source: 'mm',
    relatedInformation: relatedInformation.map(
      (note) => new vscode.DiagnosticRelatedInformation(toLocation(note.location), note.message)),
  });
}

/** @param {Completion} completion */
function toCompletion({ label, kind, textEdit, ...texts }) {
  return Object.assign(new vscode.CompletionItem(label, kind - 1), texts,
    { range: textEdit && toRange(textEdit.range) });
}

/**
 * @param {Outline} entry
 * @returns {vscode.DocumentSymbol}
 */
function toSymbol({ name, detail, kind, range, selectionRange, children = [] }) {
  return Object.assign(
    new vscode.DocumentSymbol(name, detail, kind - 1, toRange(range), toRange(selectionRange)),
    { children: children.map(toSymbol) });
}

/**
 * @template {keyof Results} Method
 * @template Answer
 * @param {Method} method
 * @param {vscode.TextDocument} document
 * @param {object} params
 * @param {(result: Results[Method]) => Answer} convert
 */
async function ask(method, document, params, convert) {
  const textDocument = { uri: document.uri.toString() };
  const result = await connection.request(`textDocument/${method}`, { textDocument, ...params });
  return result ? convert(/** @type {Results[Method]} */ (result)) : undefined;
}

/** @param {Position} position */
const at = (position) => ({ position: fromPosition(position) });

function registerProviders() {
  const { languages } = vscode;
  return [
    languages.registerCompletionItemProvider(LANGUAGE, {
      provideCompletionItems: (document, position) =>
        ask('completion', document, at(position), ({ items }) => items.map(toCompletion)),
    }, '.', '"', '/'),
    languages.registerSignatureHelpProvider(LANGUAGE, {
      provideSignatureHelp: (document, position) => ask('signatureHelp', document, at(position), (help) => help),
    }, ' ', '(', ','),
    languages.registerHoverProvider(LANGUAGE, {
      provideHover: (document, position) => ask('hover', document, at(position),
        ({ contents, range }) => new vscode.Hover(new vscode.MarkdownString(contents.value), toRange(range))),
    }),
    languages.registerDefinitionProvider(LANGUAGE, {
      provideDefinition: (document, position) =>
        ask('definition', document, at(position), (places) => places.map(toLocation)),
    }),
    languages.registerReferenceProvider(LANGUAGE, {
      provideReferences: (document, position, context) =>
        ask('references', document, { ...at(position), context }, (places) => places.map(toLocation)),
    }),
    languages.registerRenameProvider(LANGUAGE, {
      prepareRename: (document, position) => ask('prepareRename', document, at(position), toRange),
      provideRenameEdits: (document, position, newName) =>
        ask('rename', document, { ...at(position), newName }, toWorkspaceEdit),
    }),
    languages.registerDocumentSymbolProvider(LANGUAGE, {
      provideDocumentSymbols: (document) => ask('documentSymbol', document, {}, (entries) => entries.map(toSymbol)),
    }),
    languages.registerFoldingRangeProvider(LANGUAGE, {
      provideFoldingRanges: (document) => ask('foldingRange', document, {},
        (folds) => folds.map(({ startLine, endLine }) => new vscode.FoldingRange(startLine, endLine))),
    }),
    languages.registerDocumentFormattingEditProvider(LANGUAGE, {
      provideDocumentFormattingEdits: (document) => ask('formatting', document, {}, (edits) => edits.map(toEdit)),
    }),
    languages.registerColorProvider(LANGUAGE, {
      provideDocumentColors: (document) => ask('documentColor', document, {},
        (colors) => colors.map(({ range, color: { red, green, blue, alpha } }) =>
          new vscode.ColorInformation(toRange(range), new vscode.Color(red, green, blue, alpha)))),
      provideColorPresentations: (color, { document, range }) =>
        ask('colorPresentation', document, { color, range: fromRange(range) },
          (texts) => texts.map(({ label }) => new vscode.ColorPresentation(label))),
    }),
    languages.registerCodeActionsProvider(LANGUAGE, {
      provideCodeActions: (document, range) => ask('codeAction', document, { range: fromRange(range) },
        (actions) => actions.map(({ title, edit }) => Object.assign(
          new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix),
          { edit: toWorkspaceEdit(edit), isPreferred: true }))),
    }),
  ];
}

/**
 * @param {'didOpen' | 'didChange' | 'didClose'} event
 * @param {vscode.TextDocument} document
 */
function tell(event, document) {
  if (document.languageId !== LANGUAGE) return;
  const textDocument = { uri: document.uri.toString(), version: document.version };
  const text = document.getText();
  const params = {
    didOpen: { textDocument: { ...textDocument, languageId: LANGUAGE, text } },
    didChange: { textDocument, contentChanges: [{ text }] },
    didClose: { textDocument },
  };
  connection.send({ method: `textDocument/${event}`, params: params[event] });
}

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  const { workspace } = vscode;
  const command = workspace.getConfiguration(LANGUAGE).get('command', 'mm');
  const problems = vscode.languages.createDiagnosticCollection(LANGUAGE);
  connection = new Connection(command,
    ({ params }) => {
      const { uri, diagnostics } = /** @type {{uri: string, diagnostics: Diagnostic[]}} */ (params);
      problems.set(vscode.Uri.parse(uri), diagnostics.map(toDiagnostic));
    },
    (why) => vscode.window.showErrorMessage(
      `"${command} lsp" is not running: ${why}. Check the setting motionmachine.command, and reload the window.`));
  await connection.request('initialize', {
    processId: process.pid,
    rootUri: null,
    capabilities: { textDocument: { hover: { contentFormat: ['markdown'] } } },
  });
  connection.send({ method: 'initialized', params: {} });

  for (const document of workspace.textDocuments) tell('didOpen', document);
  const watcher = workspace.createFileSystemWatcher('**/*.{mm,png,jpg,jpeg,bmp,tga,obj,gltf,glb,stl,ply,bvh}');
  const refresh = () => connection.send({ method: 'workspace/didChangeWatchedFiles', params: { changes: [] } });
  context.subscriptions.push(
    problems, watcher, watcher.onDidCreate(refresh), watcher.onDidChange(refresh), watcher.onDidDelete(refresh),
    workspace.onDidOpenTextDocument((document) => tell('didOpen', document)),
    workspace.onDidChangeTextDocument(({ document }) => tell('didChange', document)),
    workspace.onDidCloseTextDocument((document) => tell('didClose', document)),
    ...registerProviders());
}

module.exports = { activate, deactivate: () => connection.stop() };
