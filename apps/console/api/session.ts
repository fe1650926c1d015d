import type { Kinmem, Schemas } from 'kinmem/client';
import { createContext, use } from 'react';

export type Identity = Schemas['Identity'];

export interface Session {
  kinmem: Kinmem;
  me: Identity;
  /** Whose records are shown. With none, an admin sees everyone's. */
  userId: string | undefined;
  chooseUser: (id: string | undefined) => void;
  signOut: () => void;
}

export const SignedIn = createContext<Session | null>(null);

export function useSession() {
  const session = use(SignedIn)!;
  return { ...session, isAdmin: session.me.role === 'admin', mayWrite: session.me.role !== 'reader' };
}
