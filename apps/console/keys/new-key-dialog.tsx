import { Checkbox, NativeSelect, TagsInput, TextInput } from '@mantine/core';
import type { Fields } from 'kinmem/client';
import { useText } from '../language/language.js';
import { asOptions, VOCABULARY } from '../language/vocabulary.js';
import { asInstant, useDraft } from '../parts/draft.js';
import { ChangeDialog } from '../parts/overlays.js';
import { TEXT } from './text.js';

export function NewKeyDialog({ onCreated, onClose }: { onCreated: (key: string) => void; onClose: () => void }) {
  const text = useText(TEXT);
  const words = useText(VOCABULARY);
  const { values, set, bound, typed } = useDraft({
    name: '',
    role: 'service' as Fields<'POST /v1/keys'>['role'],
    user: '',
    projects: [] as string[],
    team: false,
    expires: '',
  });
  const { name, role, user, projects, team, expires } = values;
  const limitable = role !== 'admin';
  const limits = limitable && { team, user_id: user || null, projects: projects.length ? projects : null };
  return (
    <ChangeDialog
      title={text.create}
      action={text.submit}
      onClose={onClose}
      change={async (kinmem) => {
        const { key } = await kinmem.call('POST /v1/keys', { name, role, expires_at: asInstant(expires), ...limits });
        onCreated(key);
      }}
    >
      <TextInput label={words.name} description={text.nameHint} required data-autofocus {...typed('name')} />
      <NativeSelect
        label={text.role}
        description={text.roleHints[role]}
        data={asOptions(words.roles)}
        {...typed('role')}
      />
      {limitable && (
        <>
          <TextInput label={text.user} description={text.userHint} {...typed('user')} />
          <TagsInput label={text.projects} description={text.projectsHint} splitChars={[]} {...bound('projects')} />
          <Checkbox
            label={text.team}
            description={text.teamHint}
            checked={team}
            onChange={({ target }) => set({ team: target.checked })}
          />
        </>
      )}
      <TextInput type="datetime-local" label={text.expires} {...typed('expires')} />
    </ChangeDialog>
  );
}
