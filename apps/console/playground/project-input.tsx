import { Autocomplete } from '@mantine/core';
import { useAnswer } from '../api/calls.js';
import { useSession } from '../api/session.js';
import { useText } from '../language/language.js';
import { VOCABULARY } from '../language/vocabulary.js';
import { LIST_TEXT } from '../memories/text.js';

export function ProjectInput(input: { value: string; onChange: (project: string) => void }) {
  const { data } = useAnswer('GET /v1/filters', { user_id: useSession().userId });
  return (
    <Autocomplete
      label={useText(VOCABULARY).project}
      placeholder={useText(LIST_TEXT).any.project}
      data={data?.projects}
      limit={20}
      flex={{ base: '1 1 200px', sm: '0 1 200px' }}
      {...input}
    />
  );
}
