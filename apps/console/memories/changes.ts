import { type Fields, type Kinmem, KinmemError, type Memory } from 'kinmem/client';
import { useSession } from '../api/session.js';
import { useText } from '../language/language.js';
import { CHANGE_TEXT } from './text.js';

export type Edit = Omit<Fields<'PATCH /v1/memories/{id}'>, 'id' | 'user_id'>;
type Verdict = Omit<Fields<'POST /v1/memories/{id}/feedback'>, 'id' | 'user_id'>;

export function useMemoryChanges() {
  const { isAdmin, mayWriteIn, userId } = useSession();
  const text = useText(CHANGE_TEXT);
  const address = ({ id, user_id }: Memory) => ({ id, user_id: user_id ?? (isAdmin ? undefined : userId) });

  return {
    address,
    mayEdit: (memory: Memory) =>
      mayWriteIn(memory.project) && memory.status !== 'pending' && (isAdmin || memory.visibility === 'private'),
    edit: (kinmem: Kinmem, memory: Memory, edit: Edit) =>
      kinmem.call('PATCH /v1/memories/{id}', { ...address(memory), ...edit }),
    judge: (kinmem: Kinmem, memory: Memory, verdict: Verdict) => kinmem.feedback({ ...address(memory), ...verdict }),

    /** With sharing off the API takes only the verdict, and a member cannot read that setting beforehand. */
    propose: async (kinmem: Kinmem, memory: Memory, correction: string) => {
      const wrong = { ...address(memory), verdict: 'wrong' } as const;
      try {
        await kinmem.feedback({ ...wrong, correction });
        return text.reported;
      } catch (error) {
        if (!(error instanceof KinmemError && error.code === 'forbidden')) throw error;
        await kinmem.feedback(wrong);
        return text.reportedWithoutWording;
      }
    },

    /** Feedback on a team memory only opens a review, which an admin then decides. */
    withdraw: async (kinmem: Kinmem, { id }: Memory) => {
      await kinmem.feedback({ id, verdict: 'wrong' });
      await kinmem.call('POST /v1/reviews/{id}', { id, decision: 'reject' });
    },

    /** A memory may have gone already, with another of its versions. */
    forget: (kinmem: Kinmem, memory: Memory) =>
      kinmem.forget(address(memory)).catch((error: unknown) => {
        if (!(error instanceof KinmemError && error.code === 'not_found')) throw error;
      }),

    /** One at a time, since an owner's writes take turns anyway. It stops at a failure, and says how far it came. */
    each: async (memories: Memory[], change: (memory: Memory) => Promise<unknown>) => {
      for (const [finished, memory] of memories.entries()) {
        await change(memory).catch((error: Error) => {
          if (finished) error.message += ` ${text.partly(finished, memories.length)}`;
          throw error;
        });
      }
    },
  };
}
