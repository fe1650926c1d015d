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
  const { role, projects } = session.me;
  const mayWrite = role !== 'reader';
  /** A key that is kept to some projects also reads what has no project, but does not change it. */
  const mayWriteIn = (project: string | null) => mayWrite && (projects?.some((own) => own === project) ?? true);
  return { ...session, isAdmin: role === 'admin', mayWrite, mayWriteIn };
}
