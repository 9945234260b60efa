// Indents a new line as `mm fmt` would, judging by the line above.
import { indentOnInput, indentService } from "@codemirror/language";
import { EditorState } from "@codemirror/state";

const LOOK_BACK = 2000; // characters
const OPENS =
  /^\s*(?:(?:push|def|if|else|repeat|each|actor|on|track|shot|surface|curve|reach|moveBone)\b|mesh\b[^=]*$)/i;
const CLOSES = /^\s*(?:end|pop|else)\b/i;

export const indentation = [
  indentService.of((context, position) => {
    const { doc } = context.state;
    const line = context.lineAt(position);
    // When Enter is about to break a line, the text before the break is the line above.
    const lines = doc.sliceString(Math.max(0, line.from - LOOK_BACK), line.from).split("\n");
    const above = lines.findLast((text) => text.trim() !== "") ?? "";
    const levels = Number(OPENS.test(above)) - Number(CLOSES.test(line.text));
    return Math.max(0, context.countColumn(above, above.search(/\S|$/)) + levels * context.unit);
  }),
  // The letter after the word moves the line back in, if the word turns out to be `ending`.
  EditorState.languageData.of(() => [
    { indentOnInput: /^\s*(?:end|pop|else)\w?$/i, commentTokens: { line: "#" } },
  ]),
  indentOnInput(),
];
