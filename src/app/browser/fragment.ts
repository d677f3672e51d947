function parameters(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

export function readFragment(name: string): string | undefined {
  return parameters().get(name) ?? undefined;
}

export function removeFromFragment(name: string): void {
  const rest = parameters();
  rest.delete(name);
  history.replaceState(
    null,
    '',
    `${location.pathname}${location.search}${rest.size ? `#${rest}` : ''}`,
  );
}
