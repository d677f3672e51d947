/** The page that the reviewer chose. A draft, open or waiting, is shown in place of any. */
export const route = $state<{ page: 'phone' | 'overview' | 'verify' }>({ page: 'phone' });
