import { readFileSync } from 'node:fs';
import { execaSync } from 'execa';
import type { Page } from 'playwright';

const MEBIBYTE = 2 ** 20;

export function residentMebibytes(pid: number): number {
  return Number(execaSync('ps', ['-o', 'rss=', '-p', String(pid)]).stdout) / 1024;
}

/** Of all the process's threads, in steps of 10 ms. Linux only: `ps` counts whole seconds there. */
export function cpuMilliseconds(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)?.split(' ') ?? [];
  return (Number(fields[11]) + Number(fields[12])) * 10;
}

export interface PageMeter {
  /** Of the page's process, workers included. */
  cpuMilliseconds(): Promise<number>;
  /** JavaScript's objects and the DOM's, after a garbage collection. */
  heapMebibytes(): Promise<number>;
}

export async function meterOf(page: Page): Promise<PageMeter> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  return {
    async cpuMilliseconds() {
      const { metrics } = await session.send('Performance.getMetrics');
      return (metrics.find(({ name }) => name === 'ProcessTime')?.value ?? Number.NaN) * 1000;
    },
    async heapMebibytes() {
      await session.send('HeapProfiler.collectGarbage');
      const { usedSize, embedderHeapUsedSize } = await session.send('Runtime.getHeapUsage');
      return (usedSize + embedderHeapUsedSize) / MEBIBYTE;
    },
  };
}
