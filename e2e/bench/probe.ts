import type { Page } from 'playwright';

/** Stamps events inside the page, so that Playwright's own delays are in no figure. Times compare with `now()`. */
interface Probe {
  /** When the user last pressed a key, entered text or clicked. */
  acted: number;
  /** The durations of the main thread's tasks of 50 ms or more. */
  longTasks: number[];
  /** The time between frames, since `countFrames`. */
  frames: number[];
  countFrames(): void;
  /** When this text first enters the DOM. */
  inDom(text: string): Promise<number>;
  /** The first frame in which such an element, with this text in it, is in the viewport. */
  onScreen(selector: string, text: string): Promise<number>;
}

declare global {
  var probe: Probe;
}

function installProbe(): void {
  const now = (): number => performance.timeOrigin + performance.now();
  const frame = (): Promise<number> => new Promise(requestAnimationFrame);
  const isOnScreen = (element: Element): boolean => {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > 0 && top < innerHeight && element.checkVisibility({ visibilityProperty: true });
  };
  globalThis.probe = {
    acted: Number.NaN,
    longTasks: [],
    frames: [],
    countFrames() {
      let last = now();
      const count = (): void => {
        probe.frames.push(now() - last);
        last = now();
        requestAnimationFrame(count);
      };
      requestAnimationFrame(count);
    },
    inDom: (text) =>
      new Promise((resolve) => {
        // Only what changed is read: searching the whole page would be a long task of the probe's own.
        new MutationObserver((changes, observer) => {
          const nodes = changes.flatMap(({ type, target, addedNodes }) =>
            type === 'characterData' ? [target] : [...addedNodes],
          );
          if (!nodes.some((node) => node.textContent?.includes(text))) return;
          resolve(now());
          observer.disconnect();
        }).observe(document, { subtree: true, childList: true, characterData: true });
      }),
    async onScreen(selector, text) {
      const matches = (element: Element): boolean => element.textContent.includes(text) && isOnScreen(element);
      do await frame();
      while (![...document.querySelectorAll(selector)].some(matches));
      return now();
    },
  };
  for (const type of ['keydown', 'beforeinput', 'click']) {
    addEventListener(type, ({ timeStamp }) => (probe.acted = performance.timeOrigin + timeStamp), true);
  }
  new PerformanceObserver((list) => probe.longTasks.push(...list.getEntries().map(({ duration }) => duration))).observe(
    {
      type: 'longtask',
    },
  );
}

/** For the document that the page has now, and every later one. */
export async function addProbe(page: Page): Promise<void> {
  await page.addInitScript(installProbe);
  await page.evaluate(installProbe);
}

const PATIENCE_MILLISECONDS = 45_000;

/** A stamp that is being waited for. It is boxed, so that awaiting the start of the watch does not await its end. */
export interface Watch {
  stamp(): Promise<number>;
}

/** Starts to watch for a text in the DOM or, given a selector, on screen. */
export async function watchFor(page: Page, text: string, selector?: string): Promise<Watch> {
  const watch = await page.evaluateHandle(
    (wanted) => ({ stamp: wanted.selector ? probe.onScreen(wanted.selector, wanted.text) : probe.inDom(wanted.text) }),
    { text, selector },
  );
  return {
    async stamp() {
      // The timer and the handle are let go, or they would count as the page's memory.
      const at = await watch.evaluate(({ stamp }, patience) => {
        let timer: ReturnType<typeof setTimeout>;
        const givenUp = new Promise<void>((resolve) => (timer = setTimeout(resolve, patience)));
        return Promise.race([stamp, givenUp]).finally(() => clearTimeout(timer));
      }, PATIENCE_MILLISECONDS);
      await watch.dispose();
      if (!at) throw new Error(`The page never showed ${selector ?? ''} "${text}"`);
      return at;
    },
  };
}

export function lastAction(page: Page): Promise<number> {
  return page.evaluate(() => probe.acted);
}

/** From the last key or click of `act` until the element is on screen. */
export async function timeToScreen(page: Page, act: () => Promise<void>, selector: string, text = ''): Promise<number> {
  const watch = await watchFor(page, text, selector);
  await act();
  return (await watch.stamp()) - (await lastAction(page));
}

/** The long tasks since the last call. */
export function takeLongTasks(page: Page): Promise<number[]> {
  return page.evaluate(() => probe.longTasks.splice(0));
}
