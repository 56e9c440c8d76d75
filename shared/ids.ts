/** A role's or a team's id is its file's name, so `Diseño UX` is `diseno-ux`. Empty for a name with no Latin letter or digit. */
export function idFrom(name: string): string {
  const plain = name.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  return plain
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 56)
    .replace(/^-|-$/g, '');
}

export function freeId(wanted: string, taken: readonly { id: string }[]): string {
  const isTaken = (id: string): boolean => taken.some((item) => item.id === id);
  let id = wanted;
  for (let copy = 2; isTaken(id); copy++) id = `${wanted}-${copy}`;
  return id;
}
