import { fetch, getGlobalDispatcher, type RequestInit } from 'undici';

/** Node's fetch gives up on a server that is silent for five minutes, as a model may be. Only its signal ends this one. */
export const patientFetch = ((url: string | URL, init?: RequestInit) => {
  const dispatcher = getGlobalDispatcher().compose(
    (dispatch) => (options, handler) => dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
  );
  return fetch(url, { ...init, dispatcher });
}) as typeof globalThis.fetch;
