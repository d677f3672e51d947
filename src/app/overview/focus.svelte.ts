/** The saved item that the reviewer last chose. "Copy picture" and "Copy JSON" are about it. */
export const focus = $state<{ itemId?: string }>({});
