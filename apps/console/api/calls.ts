import { notifications } from '@mantine/notifications';
import { keepPreviousData, useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import type { Answer, Fields, Item, Kinmem, ListRoute, Route } from 'kinmem/client';
import { useState } from 'react';
import { useText } from '../language/language.js';
import { VOCABULARY } from '../language/vocabulary.js';
import { useAdvice } from './advice.js';
import { useSession } from './session.js';

const PAGE_SIZE = 50;
const LARGEST_PAGE = 200;

/** For an erasure, which goes on after a timeout and would then be reported as failed. */
export const HOWEVER_LONG = { timeoutMs: Infinity };

interface Reading {
  enabled?: boolean;
  refetchInterval?: number | false;
  placeholderData?: typeof keepPreviousData;
}

export function useAnswer<Name extends Route>(route: Name, fields: Fields<Name>, reading: Reading = {}) {
  const { kinmem } = useSession();
  return useQuery<Answer<Name>>({
    queryKey: [route, fields],
    queryFn: ({ signal }) => kinmem.call(route, fields, { signal }),
    ...(reading as object),
  });
}

/** All of a list that is known to be short. */
export function useWholeList<Name extends ListRoute>(route: Name, fields: Fields<Name>) {
  const { kinmem } = useSession();
  return useQuery({
    queryKey: ['whole', route, fields],
    async queryFn({ signal }) {
      const items: Item<Name>[] = [];
      const paged: Fields<Name> = Object.assign({ limit: LARGEST_PAGE }, fields);
      for await (const item of kinmem.list(route, paged, { signal })) items.push(item);
      return items;
    },
  });
}

/** One page at a time, so that a long list costs no more than a short one. New fields start from the first page. */
export function usePages<Name extends ListRoute>(route: Name, fields: Fields<Name>, reading: Reading = {}) {
  const list = JSON.stringify(fields);
  const [trail, setTrail] = useState({ list, cursors: [] as string[] });
  if (trail.list !== list) setTrail({ list, cursors: [] });
  const cursors = trail.list === list ? trail.cursors : [];
  const paged: Fields<Name> = Object.assign({ limit: PAGE_SIZE, cursor: cursors.at(-1) }, fields);
  const query = useAnswer(route, paged, { placeholderData: keepPreviousData, ...reading });
  const page = query.data as { items: Item<Name>[]; next_cursor: string | null } | undefined;
  const next = !query.isPlaceholderData && page?.next_cursor;
  return {
    data: page?.items,
    error: query.error,
    refetch: query.refetch,
    stale: query.isPlaceholderData,
    number: cursors.length + 1,
    next: next ? () => setTrail({ list, cursors: [...cursors, next] }) : undefined,
    previous: cursors.length ? () => setTrail({ list, cursors: cursors.slice(0, -1) }) : undefined,
  };
}

export function useNotice() {
  const { close } = useText(VOCABULARY);
  return (message: string, failure?: string) =>
    notifications.show({
      title: failure,
      message,
      color: failure ? 'red' : 'teal',
      autoClose: failure ? false : 5000,
      withBorder: true,
      closeButtonProps: { 'aria-label': close },
    });
}

/** Makes a change, and may return a sentence that says what it did. Any other result is ignored. */
export type Change = (kinmem: Kinmem) => Promise<unknown>;

/** Runs changes, and then reloads what is on screen, also after a failure that may have changed a part. */
export function useChange({ showsOwnError = false } = {}) {
  const { kinmem } = useSession();
  const queries = useQueryClient();
  const notice = useNotice();
  const advise = useAdvice();
  return useMutation({
    mutationFn: (change: Change) => change(kinmem),
    onSuccess: (done) => {
      if (typeof done === 'string') notice(done);
    },
    onError: (error) => {
      if (!showsOwnError) notice(error.message, advise(error));
    },
    onSettled: () => void queries.invalidateQueries(),
  });
}
