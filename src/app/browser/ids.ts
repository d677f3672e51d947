/** A random UUID. `crypto.randomUUID` is missing outside a secure context. */
export function newId(): string {
  const digit = (): number => (crypto.getRandomValues(new Uint8Array(1))[0] ?? 0) % 16;
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (slot) =>
    (slot === 'x' ? digit() : 8 + (digit() % 4)).toString(16),
  );
}
