/** Between the C code's lines and the page's offsets. Lines count from 0 here. */
export class Lines {
  /** The assembler does not count a byte-order mark. */
  readonly #starts: number[];

  constructor(private readonly text: string) {
    const ends = [...text.matchAll(/\r\n?|\n/g)].map((end) => end.index + end[0].length);
    this.#starts = [text.startsWith("\ufeff") ? 1 : 0, ...ends];
  }

  /** `character` counts UTF-16 units. */
  offset(line: number, character: number): number {
    return Math.min((this.#starts[line] ?? this.text.length) + character, this.text.length);
  }

  /** `column` counts whole characters from 1, as messages do. */
  offsetOfColumn(line: number, column: number): number {
    let offset = this.offset(line, 0);
    for (let passed = 1; passed < column && offset < this.text.length; passed++) {
      offset += (this.text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
    }
    return offset;
  }

  position(offset: number): [line: number, character: number] {
    const line = Math.max(
      0,
      this.#starts.findLastIndex((start) => start <= offset),
    );
    return [line, Math.max(0, offset - this.offset(line, 0))];
  }
}
