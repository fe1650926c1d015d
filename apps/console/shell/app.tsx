import { Box } from '@mantine/core';
import { useSessionStorage } from '@mantine/hooks';
import { MutationCache, QueryCache, QueryClient, QueryClientProvider, useQuery } from '@tanstack/react-query';
import { Kinmem, KinmemError } from 'kinmem/client';
import { useState } from 'react';
import { SignedIn } from '../api/session.js';
import { Loading, Problem } from '../parts/states.js';
import { Frame } from './frame.js';
import { SignIn } from './sign-in.js';

/** Session storage outlives a reload, but not the tab, and no other tab reads it. */
const useTabValue = (key: string) => useSessionStorage<string | undefined>({ key, getInitialValueInEffect: false });

const connect = (apiKey: string) => new Kinmem({ url: new URL('.', location.href).href, apiKey });

export function App() {
  const [credential, keepCredential, forgetCredential] = useTabValue('kinmem-credential');
  const [chosenUser, keepUser, forgetUser] = useTabValue('kinmem-user');
  const [refusal, setRefusal] = useState<Error>();
  const signOut = (reason?: Error) => {
    setRefusal(reason);
    forgetUser();
    forgetCredential();
  };
  const signIn = async (typed: string) => {
    await connect(typed).call('GET /v1/me');
    keepCredential(typed);
  };
  if (!credential) return <SignIn onSubmit={signIn} refusal={refusal} />;
  const chooseUser = (id?: string) => (id ? keepUser(id) : forgetUser());
  return <Connected credential={credential} chosenUser={chosenUser} chooseUser={chooseUser} signOut={signOut} />;
}

interface ConnectedProps {
  credential: string;
  chosenUser: string | undefined;
  chooseUser: (id?: string) => void;
  signOut: (reason?: Error) => void;
}

/** Each sign-in has a cache of its own, so nothing that one credential read is shown to the next. */
function Connected({ credential, chosenUser, chooseUser, signOut }: ConnectedProps) {
  const [kinmem] = useState(() => connect(credential));
  const [queries] = useState(() => {
    const onError = (error: Error) => error instanceof KinmemError && error.status === 401 && signOut(error);
    return new QueryClient({
      queryCache: new QueryCache({ onError }),
      mutationCache: new MutationCache({ onError }),
      defaultOptions: {
        // The client retries what is safe to repeat, and each of an admin's reads is a line in the audit log.
        // Nothing is kept once it is off screen, so nobody acts on a list that is out of date.
        queries: {
          gcTime: 0,
          retry: false,
          refetchOnWindowFocus: false,
          refetchOnReconnect: false,
          networkMode: 'always',
        },
        mutations: { networkMode: 'always' },
      },
    });
  });
  const queryFn = () =>
    kinmem.call('GET /v1/me').catch((error: Error) => {
      if (error instanceof KinmemError && error.status === 403) signOut(error);
      throw error;
    });
  const { data: me, error, refetch } = useQuery({ queryKey: ['me'], queryFn, staleTime: 'static' }, queries);
  if (!me) return <Box p="xl">{error ? <Problem error={error} retry={refetch} /> : <Loading />}</Box>;
  return (
    <QueryClientProvider client={queries}>
      <SignedIn value={{ kinmem, me, userId: me.user_id ?? chosenUser, chooseUser, signOut: () => signOut() }}>
        <Frame />
      </SignedIn>
    </QueryClientProvider>
  );
}
