/** The core sends whole views. Keeping the fields that did not change keeps their components from rendering again. */
export function keepUnchanged<View extends object>(previous: View | undefined, next: View): View {
  if (!previous) return next;
  const merged = { ...next };
  for (const key of Object.keys(next) as (keyof View)[]) {
    if (JSON.stringify(previous[key]) === JSON.stringify(next[key])) merged[key] = previous[key];
  }
  return merged;
}
