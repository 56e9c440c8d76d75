import type { Lab } from './lab.ts';
import { setUpCloudCli } from './products/cloudcli.ts';
import type { Product } from './products/product.ts';
import { setUpRelevo } from './products/relevo.ts';

export type Subject = 'bare' | 'cloudcli' | 'relevo';

/** Another median of the same run. Without `row`, it is in the target's own row. */
export interface Baseline {
  subject: Subject;
  row?: string;
}

/** The most that Relevo's median may be. */
export type Target = { atMost: number } | (Baseline & ({ times: number } | { plus: number }));

export interface Row {
  id: string;
  work: string;
  /** The default is milliseconds. */
  unit?: string;
  /** A row without one is context, or the baseline of another. */
  target?: Target;
}

export type Measure = (lab: Lab) => Promise<void>;

/** Rows that one sequence of actions yields. Each subject goes through it in a lab of its own. */
export interface Scenario {
  rows: Row[];
  measures: Partial<Record<Subject, Measure>>;
  /** It says nothing about the desktop window. */
  browserOnly?: boolean;
}

/** Measures Relevo and its peer with the same code. */
export function compared(measure: (lab: Lab, product: Product) => Promise<void>): Scenario['measures'] {
  return {
    cloudcli: async (lab) => measure(lab, await setUpCloudCli(lab)),
    relevo: async (lab) => measure(lab, await setUpRelevo(lab)),
  };
}
