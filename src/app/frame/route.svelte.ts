/** The page that the reviewer chose. A draft, open or waiting, is shown in place of either. */
export const route = $state<{ page: 'phone' | 'overview' }>({ page: 'phone' });
