import { useSyncExternalStore } from 'react';

/** The record that is open over a page. */
export type Opened = { memory: string } | { session: string; user: string };

function onHashChange(listener: () => void) {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

/** The place is kept after the `#`, as in `#/memories?memory=ID`, so it reaches no server's log. */
export function usePlace() {
  const hash = useSyncExternalStore(onHashChange, () => location.hash);
  const [page = '', query] = hash.slice(2).split('?');
  return {
    page,
    opened: new URLSearchParams(query),
    linkTo: (opened: Opened) => `#/${page}?${new URLSearchParams(opened).toString()}`,
    close: () => location.replace(`#/${page}`),
  };
}
