import type { Row, Subject, Target } from './scenario.ts';

const NAMES: Record<Subject, string> = { bare: 'Bare', cloudcli: 'CloudCLI', relevo: 'Relevo' };
const SUBJECTS = ['bare', 'cloudcli', 'relevo'] as const;

export class Results {
  readonly failures: string[] = [];
  readonly #samples = new Map<string, number[]>();
  readonly #failed = new Set<string>();

  add(row: string, subject: Subject, value: number): void {
    if (!Number.isFinite(value)) throw new Error(`Row ${row} got no figure`);
    this.#samples.set(`${row} ${subject}`, [...this.#sorted(row, subject), value]);
  }

  fail(rows: Row[], subject: Subject, error: unknown): void {
    for (const { id } of rows) this.#failed.add(`${id} ${subject}`);
    this.failures.push(`${rows.map(({ id }) => id).join(', ')} failed on ${NAMES[subject]}: ${String(error)}`);
  }

  /** As Markdown. */
  table(rows: Row[]): string {
    const head = ['Row', 'Work', ...SUBJECTS.map((subject) => NAMES[subject]), 'Ratio', 'Target', 'Holds'];
    const lines = rows.map((row) => [
      row.id,
      `${row.work} (${row.unit ?? 'ms'})`,
      ...SUBJECTS.map((subject) => this.#cell(row.id, subject)),
      ...(row.target ? this.#verdict(row.id, row.target) : ['', '', '']),
    ]);
    return [head, head.map(() => '---'), ...lines].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  }

  #cell(row: string, subject: Subject): string {
    const values = this.#sorted(row, subject);
    const [least, most] = [figure(Math.min(...values)), figure(Math.max(...values))];
    return [
      values.length > 0 && figure(this.#median(row, subject)),
      values.length > 0 && least !== most && `(${least}–${most})`,
      this.#failed.has(`${row} ${subject}`) && 'failed',
    ]
      .filter(Boolean)
      .join(' ');
  }

  /** The ratio, the target, and whether it holds. */
  #verdict(row: string, target: Target): string[] {
    const own = this.#median(row, 'relevo');
    const holds = (limit: number): string => {
      if (Number.isNaN(own + limit) || this.#failed.has(`${row} relevo`)) return 'not measured';
      return own <= limit ? 'yes' : '**no**';
    };
    if ('atMost' in target) return ['', `≤ ${figure(target.atMost)}`, holds(target.atMost)];
    const baseline = this.#median(target.row ?? row, target.subject);
    const name = [target.subject !== 'relevo' && NAMES[target.subject], target.row].filter(Boolean).join(' ');
    const [rule, limit] =
      'times' in target
        ? [`${target.times} × ${name}`, baseline * target.times]
        : [`${name} + ${target.plus}`, baseline + target.plus];
    const ratio = own / baseline;
    return [
      Number.isFinite(ratio) ? `${Number(ratio.toPrecision(2))} ×` : '',
      `≤ ${rule}${Number.isNaN(limit) ? '' : ` = ${figure(limit)}`}`,
      holds(limit),
    ];
  }

  #median(row: string, subject: Subject): number {
    const values = this.#sorted(row, subject);
    const middle = (values.length - 1) / 2;
    return ((values[Math.floor(middle)] ?? Number.NaN) + (values[Math.ceil(middle)] ?? Number.NaN)) / 2;
  }

  #sorted(row: string, subject: Subject): number[] {
    return (this.#samples.get(`${row} ${subject}`) ?? []).toSorted((a, b) => a - b);
  }
}

function figure(value: number): string {
  const size = Math.abs(value);
  return value.toLocaleString('en-US', { maximumFractionDigits: size < 2 ? 2 : size < 20 ? 1 : 0 });
}
