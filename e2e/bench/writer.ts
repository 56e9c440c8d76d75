const SYLLABLES = 'bcdfglmnprstv'.split('').flatMap((consonant) => 'aeiou'.split('').map((vowel) => consonant + vowel));
const VOCABULARY = 30_000;

/** The word of this rank, from 1. As in a real language, the frequent ones are short and begin many longer ones. */
export function wordOfRank(rank: number): string {
  let word = '';
  for (let rest = rank + SYLLABLES.length; rest > 0; rest = Math.floor(rest / SYLLABLES.length)) {
    word = SYLLABLES[rest % SYLLABLES.length] + word;
  }
  return word;
}

const WORDS = Array.from({ length: VOCABULARY }, (_, rank) => wordOfRank(rank));

/** Varied text from a fixed seed, with word frequencies by Zipf's law. */
export class Writer {
  #state = 1;
  #markers = 0;

  /** From 0 to 1, by Park and Miller's generator. */
  random(): number {
    this.#state = (this.#state * 48_271) % 2_147_483_647;
    return this.#state / 2_147_483_647;
  }

  word(): string {
    return WORDS[Math.floor(VOCABULARY ** this.random())] ?? '';
  }

  words(count: number): string {
    return repeat(count, () => this.word(), ' ');
  }

  /** A word that no other text has. */
  marker(): string {
    return `Mark${++this.#markers}x`;
  }

  /** TypeScript, about 40 bytes a line. */
  code(lines: number): string {
    const shapes = [
      (): string => `const ${this.word()} = await ${this.word()}('${this.words(2)}');`,
      (): string => `if (${this.word()} > ${Math.floor(this.random() * 1000)}) return ${this.word()}.${this.word()};`,
      (): string => `type ${this.word()} = { ${this.word()}: string[] }; // ${this.word()}`,
    ];
    return `${repeat(lines, () => shapes[Math.floor(this.random() * shapes.length)]?.() ?? '', '\n')}\n`;
  }

  codeBlock(lines: number): string {
    return `\`\`\`ts\n${this.code(lines)}\`\`\``;
  }

  table(rows: number): string {
    const row = (index: number): string => `| ${index} | \`${this.word()}\` | **${this.word()}** | ${this.words(7)} |`;
    return `| Id | Name | State | Notes |\n|---|---|---|---|\n${repeat(rows, row, '\n')}`;
  }

  /** Each has a heading, a paragraph, a list and ten lines of code: about 700 bytes. */
  sections(count: number): string {
    const section = (): string =>
      [
        `## ${this.words(3)}`,
        `${this.words(14)} **${this.words(2)}** ${this.words(8)} \`${this.word()}\`.`,
        repeat(3, () => `- ${this.words(5)}`, '\n'),
        this.codeBlock(10),
      ].join('\n\n');
    return repeat(count, section, '\n\n');
  }
}

function repeat(count: number, piece: (index: number) => string, separator: string): string {
  return Array.from({ length: count }, (_, index) => piece(index)).join(separator);
}
